/* What stands behind the public header's handles. */
#pragma once

#include "api/settings.h"
#include "api/shesh.h"

#include <pthread.h>

struct shesh_net {
    Model *model;
    char name[256];
};

struct shesh_engine {
    pthread_mutex_t lock;
    const shesh_net *net;
    uint64_t net_hash; /* once there is a cache */
    shesh_evaluator *evaluator;
    void *evaluator_context;
    OutsideNet *outside; /* with an evaluator */
    Met met;
    Searcher *searcher;
    int threads;
    Settings settings;
    atomic_bool cancelled;
    shesh_progress *progress;
    void *progress_context;
    Error warning; /* of the last call */
};

/* Turns a result and its cause into the public form. */
shesh_status conclude(bool ok, const Error *cause, shesh_error *error);

/* A call on an engine runs between these. */
bool engine_enter(shesh_engine *engine, Error *cause);
shesh_status engine_leave(shesh_engine *engine, bool ok, const Error *cause, shesh_error *error);

/* Tells of a long call's progress, and returns whether it should go on. */
bool engine_goes_on(shesh_engine *engine, double share, long done);

/* Plays the trials of a typed call as a rollout request would, and warns if it was ended early. */
bool engine_roll_out(shesh_engine *engine, Rollout *rollout, int trials, Error *error);

/* Warns if the net was not trained for the rules. */
void engine_check_rules(shesh_engine *engine, Rules rules);

static inline bool is_given(const void *argument, Error *cause)
{
    return argument || bad_input(cause, "an argument is NULL");
}
