/* What train/learner.h does, on a Device, with the replay buffer there too. */
#pragma once

#include "train/gpu/judge.h"
#include "train/learner.h"

typedef struct GpuLearner GpuLearner;

/* It goes on from where `learner` and its moving average, `model`, stand. */
GpuLearner *gpu_learner_create(const Learner *learner, const Model *model, const Recipe *recipe,
                               const Device *device, Error *error);
void gpu_learner_destroy(GpuLearner *gpu);
bool gpu_learner_hand_back(const GpuLearner *gpu, Learner *learner, Model *model, Error *error);

void gpu_learner_remember(GpuLearner *gpu, const Example *examples, int count);

typedef struct {
    int64_t window;
    Random random; /* each example is drawn from its own stretch of it */
    float rate, averaging;
    double loss, density; /* results */
} Lesson;

/* Judges may work meanwhile. */
bool gpu_learner_step(GpuLearner *gpu, Lesson *lesson, Error *error);

/* The moving average, as it was when last published. */
JudgeNets gpu_learner_nets(const GpuLearner *gpu);
void gpu_learner_publish(GpuLearner *gpu);
