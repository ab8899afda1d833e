/* OpenBLAS's own pool of work spaces. It is private on macOS, which does not enforce a limit on
 * address space, so there nothing needs to be taken in advance. */
#pragma once

#include <stddef.h>

#ifdef __APPLE__
static inline void *blas_memory_alloc(int position)
{
    (void)position;
    return NULL;
}

static inline void blas_memory_free(void *space)
{
    (void)space;
}
#else
void *blas_memory_alloc(int position);
void blas_memory_free(void *space);
#endif
