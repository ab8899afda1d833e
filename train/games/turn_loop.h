/* Playing a training game to its end. Nobody doubles in it. */
#pragma once

#include "train/games/actor.h"

enum { MAX_TURNS = 400 }; /* random nets can play for ever; the targets do not need an end */

/* Returns the play to make in turn `number`, counted from 0. */
typedef Play TakeTurn(void *context, int number, const SidedBoard *at, Dice dice);

/* Returns how many turns were taken. */
int play_training_game(Start start, Random *random, TakeTurn *take_turn, void *context);
