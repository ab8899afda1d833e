/* A team of threads that shares out numbered tasks. */
#pragma once

#include "base/error.h"

enum { MAX_THREADS = 1024 };

typedef struct Pool Pool;

/* `thread` is below pool_threads(), and picks the scratch space that the task may use. */
typedef void Task(void *context, int task, int thread);

/* The caller counts as one of the threads. */
Pool *pool_create(int threads, Error *error);
void pool_destroy(Pool *pool);
int pool_threads(const Pool *pool);

/* Runs tasks 0 to count - 1, started in that order, and returns when all are done. */
void pool_run(Pool *pool, int count, Task *task, void *context);
