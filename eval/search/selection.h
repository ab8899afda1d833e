/* Selective deepening. A play is searched a ply deeper if the expected gain, should it turn out to
 * be the best, pays for the time. The figures are in tunables.h. */
#pragma once

#include "eval/search/ranking.h"

enum { MOST_DEEPENED = 12, PREVIEWS = 6 };

/* What the next ply adds to a play's equity, after each of the PREVIEWED_ROLLS. */
typedef struct {
    float change[PREVIEWS];
} Preview;

/* The standard deviation of the changes that the last ply made to the best plays' equities. */
float volatility_between(const JudgedPlay *before, const JudgedPlay *after, int count);

/* How many of the sorted plays go on to `plies`, in a search that ends at `last_ply`. */
int plays_to_deepen(const Board *board, const JudgedPlay *plays, int count, float volatility,
                    int plies, int last_ply);

/* Of the first `count` plays, brings forward those whose other rolls are worth judging too, and
 * returns how many. The best so far is always one. */
int keep_plays_to_finish(const Board *board, Ranking *ranking, const Preview *previews, int count,
                         float volatility);
