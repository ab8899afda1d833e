/* Where each game of training starts, and how it is played, at this point in the run. */
#pragma once

#include "train/trainer.h"

static inline bool is_warming_up(const Trainer *trainer)
{
    return trainer->schedule.games < trainer->schedule.warm_up_until;
}

/* The weight of sibling_loss(). While it is 0, games make no examples of siblings. */
float sibling_weight(const Trainer *trainer);

/* Plays one of this step's games into trainer->episodes[game]. */
void play_game(Trainer *trainer, int game, Worker *worker);
