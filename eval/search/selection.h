/* Which plays earn another ply: those that it could still show to be best, by enough to pay. */
#pragma once

#include "eval/search/ranking.h"

/* How far the last ply moved the leading plays against each other, as a standard deviation. */
float movement_between(const JudgedPlay *before, const JudgedPlay *after, int count);

/* How many of the sorted plays go on to `plies`, in a search that ends at `last_ply`. */
int plays_worth_deepening(const Board *board, const JudgedPlay *plays, int count, float movement,
                          int plies, int last_ply);
