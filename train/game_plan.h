/* How each game of a run begins. */
#pragma once

#include "train/trainer.h"

typedef struct {
    Start start;
    SelfPlayOptions options;
    Random random;
    int spot; /* the blind spot that it begins from, or NO_SPOT */
} GamePlan;

/* `number` counts the run's games. */
GamePlan plan_game(const Trainer *trainer, int64_t number);
