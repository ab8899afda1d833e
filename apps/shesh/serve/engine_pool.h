/* A fixed number of engines that requests queue for, which bounds the server's work. */
#pragma once

#include "apps/support/client.h"

#include <pthread.h>

typedef struct {
    shesh_engine *engine;
    bool is_taken;
} PooledEngine;

/* The first engine has every thread, and is for heavy jobs, so that they run one at a time and hold
 * up no quick question. The others have one thread each. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t freed;
    int count;
    PooledEngine *engines;
} EnginePool;

/* Close it even on failure. */
bool engine_pool_open(EnginePool *pool, const Client *client, Error *error);
void engine_pool_cancel(EnginePool *pool);
void engine_pool_close(EnginePool *pool);

/* Returns NULL if the wait is too long. */
PooledEngine *engine_pool_take(EnginePool *pool, bool is_heavy);
void engine_pool_return(EnginePool *pool, PooledEngine *engine);
