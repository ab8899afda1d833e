/* The accounts that a run keeps from step to step, and the pace that they set. */
#pragma once

#include "train/trainer.h"

/* What a step did. The processes of a cluster add theirs up. */
enum { EXAMPLES, SQUARED_ERROR, SECONDS, CPU_SECONDS, STOPS, STILL_EMPTY, NEWS };

/* `spot` is the blind spot that the game began from, or NO_SPOT. */
void take_in_game(Trainer *trainer, int spot, const Episode *episode, Random *random,
                  double news[NEWS]);
void take_in_loss(Trainer *trainer, double loss, double density);
void take_in_step(Trainer *trainer, int64_t games, bool has_learned, const double news[NEWS]);

bool is_ready_to_learn(const Trainer *trainer);

/* How many of the latest examples this process learns from. */
int64_t replay_window(const Trainer *trainer);

/* How far the moving average goes towards the learner's weights in this step. */
float averaging(const Schedule *schedule);
