#pragma once

#include <pthread.h>

/* A search needs more stack than macOS gives a thread, or than Windows does in another's program.
 * Linux gives enough, and 0 leaves the size to it. */
#ifdef __linux__
enum { THREAD_STACK = 0 };
#else
enum { THREAD_STACK = 4 << 20 };
#endif

/* Returns 0, or the number of an error. */
static inline int thread_start(pthread_t *thread, void *(*run)(void *), void *context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (THREAD_STACK != 0)
        pthread_attr_setstacksize(&attributes, THREAD_STACK);
    int problem = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return problem;
}
