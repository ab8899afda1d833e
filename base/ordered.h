/* Parallel work whose results are taken in order, so that sums, and the decision to stop, come
 * out the same on any number of threads. */
#pragma once

#include "base/pool.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t first, end;
    size_t result_size;
    void *context;
    void (*produce)(void *context, int64_t item, int thread, void *result);
    /* Called for one item at a time, on any thread. Returns false to stop. */
    bool (*consume)(void *context, int64_t item, void *result);
    /* For results that were produced after the stop. May be NULL. */
    void (*discard)(void *result);
} OrderedWork;

bool run_in_order(Pool *pool, const OrderedWork *work, Error *error);
