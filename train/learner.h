/* Gradient descent on a model's nets, in pieces that threads can share. The pieces do not
 * depend on the number of threads, so neither do the weights. */
#pragma once

#include "train/cluster.h"
#include "train/recipe.h"
#include "train/replay.h"

typedef struct Learner Learner;

typedef struct {
    int gradients, updates, slow; /* the first `slow` updates take much longer than the rest */
} LearnerTasks;

/* The learner keeps weights of its own, and writes their moving average to `model`. */
Learner *learner_create(Model *model, const Recipe *recipe, const Cluster *cluster, int threads,
                        Error *error);
void learner_destroy(Learner *learner);

/* A step is: every gradient task, learner_gather(), every update task, and learner_broadcast().
 * Each process works out the gradient of its share of the batch; only the first has updates. */
LearnerTasks learner_tasks(const Learner *learner);
void learner_gradient(Learner *learner, int task, int thread, const Replay *replay, int64_t window,
                      float sibling_weight, Random random);
void learner_gather(Learner *learner);
void learner_update(Learner *learner, int task, float rate, float averaging);
void learner_broadcast(Learner *learner, float averaging);

/* The main net's mean loss in the last step, and the share of its first layer that was active. */
double learner_loss(const Learner *learner);
double learner_density(const Learner *learner);

void learner_pack(const Learner *learner, Buffer *out);
bool learner_unpack(Learner *learner, Reader *reader, Error *error);
