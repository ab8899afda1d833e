/* OpenBLAS starts a spinning thread, and reserves 128 MB, for each core that it sees as it loads.
 * We never use them, so on Linux it is shown only one core, and on Windows it is told. On macOS it
 * uses OpenMP, which starts no thread until one is needed.
 *
 * The single-threaded build of OpenBLAS is no way out. Its pool of work spaces has no lock, so
 * products come out wrong when several threads call it at once, as ours do. */
#include "base/os/late_library.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __linux__
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdbool.h>

static void *load_on_one_core(const char *library)
{
    cpu_set_t all;
    cpu_set_t one;
    int core = sched_getcpu();
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    bool are_hidden = core >= 0 && sched_getaffinity(0, sizeof all, &all) == 0 &&
                      sched_setaffinity(0, sizeof one, &one) == 0;
    void *handle = dlopen(library, RTLD_LAZY);
    if (are_hidden)
        sched_setaffinity(0, sizeof all, &all);
    return handle;
}

void *late_function(const char *library, const char *name, void *_Atomic *found)
{
    void *function = *found;
    if (function)
        return function;
    void *handle = load_on_one_core(library);
    if (!handle || !(function = dlsym(handle, name))) {
        fprintf(stderr, "%s: cannot load %s: %s\n", program_invocation_short_name, library,
                dlerror());
        exit(EXIT_FAILURE);
    }
    *found = function;
    return function;
}
#endif

#ifdef _WIN32
#include <windows.h>

#include <delayimp.h>

static FARPROC WINAPI load_with_one_thread(unsigned step, DelayLoadInfo *wanted)
{
    static const char SETTING[] = "OPENBLAS_NUM_THREADS";
    if (step != dliNotePreLoadLibrary)
        return NULL;
    char before[16] = "";
    GetEnvironmentVariableA(SETTING, before, sizeof before);
    SetEnvironmentVariableA(SETTING, "1");
    HMODULE library = LoadLibraryA(wanted->szDll);
    SetEnvironmentVariableA(SETTING, *before ? before : NULL); /* for the bots that we start */
    if (!library) {
        fprintf(stderr, "cannot load %s, which belongs beside this program\n", wanted->szDll);
        exit(EXIT_FAILURE);
    }
    return (FARPROC)(void *)library;
}

PfnDliHook __pfnDliNotifyHook2 = load_with_one_thread;
#endif
