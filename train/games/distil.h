/* One game of a teacher against itself, whose judgement another net copies. */
#pragma once

#include "train/games/actor.h"
#include "train/games/episode.h"

/* The targets are the teacher's own answers, for all the likely plays of each turn. They teach
 * nothing that it does not know, but each costs a fiftieth as much as one from self-play. */
void distil_game(Actor *actor, Start start, Episode *episode);
