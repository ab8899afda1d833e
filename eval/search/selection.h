/* Which plays earn another ply: those that it could still show to be best, by enough to pay. */
#pragma once

#include "eval/search/ranking.h"

enum { MOST_DEEPENED = 12, PREVIEWS = 6 };

/* What the next ply adds to a play's equity, after each of a few rolls. */
extern const Dice PREVIEWED_ROLLS[PREVIEWS];
typedef struct {
    float rise[PREVIEWS];
} Preview;

/* How far the last ply moved the leading plays against each other, as a standard deviation. */
float movement_between(const JudgedPlay *before, const JudgedPlay *after, int count);

/* How many of the sorted plays go on to `plies`, in a search that ends at `last_ply`. */
int plays_worth_deepening(const Board *board, const JudgedPlay *plays, int count, float movement,
                          int plies, int last_ply);

/* Of the first `count` plays, brings forward those whose other rolls are worth judging too, and
 * returns how many. The best so far is always one. */
int keep_worth_finishing(const Board *board, Ranking *ranking, const Preview *previews, int count,
                         float movement);
