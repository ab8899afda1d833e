/* Zeroed memory, or NULL. */
#pragma once

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* It starts a cache line, as vectors need. Release it with free_aligned(). */
static inline void *allocate_aligned(size_t count, size_t size)
{
    size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
#ifdef _WIN32
    void *memory = _aligned_malloc(bytes, CACHE_LINE);
#else
    void *memory = aligned_alloc(CACHE_LINE, bytes);
#endif
    return memory ? memset(memory, 0, bytes) : NULL;
}

static inline void free_aligned(void *memory)
{
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

/* Release it with free(). It too starts a cache line, except on Windows, whose free() could not
 * take it then. */
static inline void *allocate(size_t count, size_t size)
{
#ifdef _WIN32
    return calloc(1, count * size + CACHE_LINE);
#else
    return allocate_aligned(count, size);
#endif
}
