/* Turning what a position proved to be worth into targets for the main net and the stakes net. */
#pragma once

#include "train/games/actor.h"

/* Two estimates of one value, from the TD errors that followed it. What the stakes change takes
 * many turns to show, but the errors' noise is nearly the same at all stakes. So the first head
 * learns from `near`, and the differences from it are learned from `far`. */
typedef struct {
    Value near; /* TD(lambda) */
    Value far;  /* TD(score_lambda) */
} Returns;

/* The returns are for the side on roll. The example is for the side that has just played. */
void set_targets(Actor *actor, const SidedBoard *at, const Returns *returns, Example *example);
