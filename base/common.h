/* The few helpers that C leaves out. */
#pragma once

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Before a declaration: `release` is called with the variable's address when it goes out of scope,
 * so the variable must be fit for that at every return. For JSON, jansson has json_auto_t. */
#define FREED_BY(release) __attribute__((cleanup(release)))

enum { CACHE_LINE = 64 };

/* Zeroed memory that starts a cache line, or NULL. Release it with free(). */
static inline void *allocate(size_t count, size_t size)
{
    size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}
