/* Examples for the pruning net. It learns the gap between the best play and a rival. */
#pragma once

#include "train/games/actor.h"

/* Another of the actor's candidates. Half the time it is the pruning net's own choice, if that
 * was wrong. */
int choose_rival(Actor *actor, int best);

void describe_rivals(const Actor *actor, const Board *board, int best, int rival, Example *example);
