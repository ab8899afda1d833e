#include "base/os/one_blas_thread.h"

#if defined(__linux__)
#include <sched.h>
#include <stdbool.h>

static cpu_set_t all_cores;
static bool are_hidden;

/* It runs before any library is ready, sanitizers included. */
__attribute__((no_sanitize("address", "thread", "undefined"))) static void hide_cores(void)
{
    static cpu_set_t one;
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof all_cores, &all_cores) != 0)
        return;
    CPU_SET(core, &one);
    are_hidden = sched_setaffinity(0, sizeof one, &one) == 0;
}

__attribute__((section(".preinit_array"),
               used)) static void (*const BEFORE_LIBRARIES)(void) = hide_cores;

void reveal_all_cores(void)
{
    if (are_hidden)
        sched_setaffinity(0, sizeof all_cores, &all_cores);
    are_hidden = false;
}
#else
void reveal_all_cores(void)
{
}
#endif

#ifdef _WIN32
#include <windows.h>

#include <delayimp.h>
#include <stdio.h>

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
