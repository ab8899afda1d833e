#include "base/os/one_blas_thread.h"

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
