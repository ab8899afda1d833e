/* A fixed number of searchers that requests queue for, which bounds the server's work. */
#pragma once

#include "base/pool.h"
#include "eval/search.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t freed;
    int count, free_count;
    bool is_heavy_running;
    Searcher *free[MAX_THREADS + 1];
} Desks;

/* One for each thread, and one more so that a long analysis holds up no quick question.
 * Close them even on failure. */
bool desks_open(Desks *desks, const Knowledge *knowledge, int threads, Error *error);
void desks_close(Desks *desks);

/* Returns NULL if the wait is too long. Heavy jobs run one at a time. */
Searcher *desk_take(Desks *desks, bool is_heavy);
void desk_return(Desks *desks, Searcher *searcher, bool is_heavy);
