#include "apps/shesh/serve/engine_pool.h"

#include <time.h>

enum { LONGEST_WAIT = 15 };

bool engine_pool_open(EnginePool *pool, const Client *client, Error *error)
{
    int threads = client->invocation->threads;
    *pool = (EnginePool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                         .engines = allocate(threads + 1, sizeof(PooledEngine))};
    if (!pool->engines)
        return out_of_memory(error);
    while (pool->count <= threads) {
        shesh_engine *engine = client_engine(client, pool->count == 0 ? threads : 1, error);
        pool->engines[pool->count++].engine = engine;
        if (!engine)
            return false;
    }
    return true;
}

void engine_pool_cancel(EnginePool *pool)
{
    for (int i = 0; i < pool->count; i++)
        shesh_engine_cancel(pool->engines[i].engine);
}

void engine_pool_close(EnginePool *pool)
{
    for (int i = 0; i < pool->count; i++)
        shesh_engine_destroy(pool->engines[i].engine);
    free(pool->engines);
}

static PooledEngine *find_free(EnginePool *pool, bool is_heavy)
{
    for (int i = !is_heavy; i < (is_heavy ? 1 : pool->count); i++)
        if (!pool->engines[i].is_taken)
            return &pool->engines[i];
    return NULL;
}

PooledEngine *engine_pool_take(EnginePool *pool, bool is_heavy)
{
    struct timespec limit = {.tv_sec = time(NULL) + LONGEST_WAIT};
    PooledEngine *engine = NULL;
    pthread_mutex_lock(&pool->lock);
    while (!(engine = find_free(pool, is_heavy)) &&
           pthread_cond_timedwait(&pool->freed, &pool->lock, &limit) == 0)
        continue;
    if (engine)
        engine->is_taken = true;
    pthread_mutex_unlock(&pool->lock);
    return engine;
}

void engine_pool_return(EnginePool *pool, PooledEngine *engine)
{
    pthread_mutex_lock(&pool->lock);
    engine->is_taken = false;
    pthread_cond_broadcast(&pool->freed);
    pthread_mutex_unlock(&pool->lock);
}
