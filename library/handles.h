/* What stands behind the public header's handles, and the conversions to its structs. */
#pragma once

#include "eval/answer.h"
#include "eval/rollout.h"
#include "include/shesh.h"

#include <pthread.h>

struct shesh_position {
    Position position;
};

struct shesh_net {
    Model *model;
};

typedef struct {
    Effort effort;
    RolloutSettings rollout;
    int level;
} Settings;

struct shesh_engine {
    pthread_mutex_t lock;
    Searcher *searcher;
    int threads;
    Settings settings;
    atomic_bool cancelled;
};

/* Turns a result and its cause into the public form. */
shesh_status conclude(bool ok, const Error *cause, shesh_error *error);

/* A call on an engine runs between these. */
bool engine_enter(shesh_engine *engine, Error *cause);
shesh_status engine_leave(shesh_engine *engine, bool ok, const Error *cause, shesh_error *error);

static inline bool is_given(const void *argument, Error *cause)
{
    return argument || bad_input(cause, "an argument is NULL");
}

shesh_probs public_probs(Outcome outcome);
shesh_play public_play(const JudgedPlay *judged);
shesh_cube public_cube(const CubeDecision *decision);
