#include "base/ordered.h"

#include "base/common.h"

#include <pthread.h>

enum { LEAD_PER_THREAD = 16 }; /* how far work may run ahead of one slow item */

typedef struct {
    const OrderedWork *work;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    int64_t started, consumed;
    bool stopped;
    int window;
    char *results;
    bool *ready;
} Queue;

static void *result_of(const Queue *queue, int64_t item)
{
    return queue->results + (size_t)(item % queue->window) * queue->work->result_size;
}

static void consume_ready(Queue *queue)
{
    const OrderedWork *work = queue->work;
    for (; queue->ready[queue->consumed % queue->window]; queue->consumed++) {
        void *result = result_of(queue, queue->consumed);
        queue->ready[queue->consumed % queue->window] = false;
        if (!queue->stopped)
            queue->stopped = !work->consume(work->context, queue->consumed, result);
        else if (work->discard)
            work->discard(result);
    }
    pthread_cond_broadcast(&queue->advanced);
}

static void serve(void *context, int task, int thread)
{
    (void)task;
    Queue *queue = context;
    const OrderedWork *work = queue->work;
    pthread_mutex_lock(&queue->lock);
    while (!queue->stopped && queue->started < work->end) {
        if (queue->started - queue->consumed >= queue->window) {
            pthread_cond_wait(&queue->advanced, &queue->lock);
            continue;
        }
        int64_t item = queue->started++;
        pthread_mutex_unlock(&queue->lock);
        work->produce(work->context, item, thread,
                      memset(result_of(queue, item), 0, work->result_size));
        pthread_mutex_lock(&queue->lock);
        queue->ready[item % queue->window] = true;
        consume_ready(queue);
    }
    pthread_mutex_unlock(&queue->lock);
}

bool run_in_order(Pool *pool, const OrderedWork *work, Error *error)
{
    int window = LEAD_PER_THREAD * pool_threads(pool);
    Queue queue = {.work = work,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .advanced = PTHREAD_COND_INITIALIZER,
                   .started = work->first,
                   .consumed = work->first,
                   .window = window,
                   .results = allocate(window, work->result_size),
                   .ready = allocate(window, sizeof(bool))};
    bool ok = (queue.results && queue.ready) || out_of_memory(error);
    if (ok)
        pool_run(pool, pool_threads(pool), serve, &queue);
    free(queue.results);
    free(queue.ready);
    return ok;
}
