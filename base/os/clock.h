#pragma once

#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

/* Processor time of all threads together. */
static inline double cpu_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}
