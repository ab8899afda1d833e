#include "cli/shesh/serve/desks.h"

#include <time.h>

enum { LONGEST_WAIT = 15 };

bool desks_open(Desks *desks, const Knowledge *knowledge, int threads, Error *error)
{
    *desks = (Desks){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, threads + 1, threads + 1};
    return searchers_create(knowledge, desks->count, desks->free, error);
}

void desks_close(Desks *desks)
{
    searchers_destroy(desks->free, desks->count);
}

Searcher *desk_take(Desks *desks, bool is_heavy)
{
    struct timespec limit = {.tv_sec = time(NULL) + LONGEST_WAIT};
    Searcher *searcher = NULL;
    pthread_mutex_lock(&desks->lock);
    do {
        if (desks->free_count > 0 && !(is_heavy && desks->is_heavy_running)) {
            searcher = desks->free[--desks->free_count];
            desks->is_heavy_running |= is_heavy;
        }
    } while (!searcher && pthread_cond_timedwait(&desks->freed, &desks->lock, &limit) == 0);
    pthread_mutex_unlock(&desks->lock);
    return searcher;
}

void desk_return(Desks *desks, Searcher *searcher, bool is_heavy)
{
    pthread_mutex_lock(&desks->lock);
    desks->free[desks->free_count++] = searcher;
    desks->is_heavy_running &= !is_heavy;
    pthread_cond_broadcast(&desks->freed);
    pthread_mutex_unlock(&desks->lock);
}
