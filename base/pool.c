#include "base/pool.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

#include <pthread.h>
#include <stdatomic.h>

/* A search hands out work every few hundred microseconds; waking a thread would take longer. */
static const double SPIN_SECONDS = 300e-6;

typedef struct {
    Pool *pool;
    int index;
    pthread_t handle;
} Worker;

struct Pool {
    int threads;
    Worker *workers;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Task *task;
    void *context;
    int count;
    atomic_int unclaimed, unfinished;
    atomic_bool closing;
};

static bool has_news(Pool *pool)
{
    return pool->unclaimed > 0 || pool->closing;
}

static bool is_finished(Pool *pool)
{
    return pool->unfinished == 0;
}

static void wait_until(Pool *pool, bool (*ready)(Pool *))
{
    for (double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end;)
        if (ready(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    while (!ready(pool))
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void announce(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void run_tasks(Pool *pool, int thread)
{
    for (int left = pool->unclaimed; left > 0; left = pool->unclaimed) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
            continue;
        pool->task(pool->context, pool->count - left, thread);
        if (--pool->unfinished == 0)
            announce(pool);
    }
}

static void *work(void *argument)
{
    Worker *worker = argument;
    while (!worker->pool->closing) {
        run_tasks(worker->pool, worker->index);
        wait_until(worker->pool, has_news);
    }
    return NULL;
}

Pool *pool_create(int threads, Error *error)
{
    Pool *pool = allocate(1, sizeof *pool);
    if (!pool || !(pool->workers = allocate(threads, sizeof(Worker)))) {
        free(pool);
        return null_because(out_of_memory(error));
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        Worker *worker = &pool->workers[pool->threads];
        *worker = (Worker){.pool = pool, .index = pool->threads};
        int problem = thread_start(&worker->handle, work, worker);
        if (problem) {
            pool_destroy(pool);
            return null_because(
                failed(error, "cannot start %d threads: %s", threads, strerror(problem)));
        }
    }
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool)
        return;
    pool->closing = true;
    announce(pool);
    for (int i = 1; i < pool->threads; i++)
        pthread_join(pool->workers[i].handle, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->workers);
    free(pool);
}

int pool_threads(const Pool *pool)
{
    return pool->threads;
}

void pool_run(Pool *pool, int count, Task *task, void *context)
{
    if (pool->threads == 1 || count == 1) {
        for (int i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->unfinished = count;
    pool->unclaimed = count; /* last, because it releases the workers */
    announce(pool);
    run_tasks(pool, 0);
    wait_until(pool, is_finished);
}
