/* How much better a roll was than the average roll, as a net sees it. Whatever the net's faults,
 * this averages to zero, so taking it out of a result leaves the mean unbiased. */
#pragma once

#include "engine/game.h"
#include "eval/search/search.h"

/* For the side that rolled. */
typedef struct {
    double equity;
    double absolute; /* in points, or in match winning chance */
} Luck;

/* Of a game's action that is a roll. The first roll's luck includes getting to start. */
Luck luck_of_roll(Searcher *searcher, const Game *game, int index, int plies);

/* For seat 0, in points or in match winning chance. */
double luck_of_game(Searcher *searcher, const Game *game, int plies);
