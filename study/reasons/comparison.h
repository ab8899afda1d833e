/* A play beside the best one. */
#pragma once

#include "eval/search/search.h"

enum { MOST_BETTER_PLAYS = 40 };

/* A play, and the board after it, still seen by the side that made it. */
typedef struct {
    JudgedPlay judged;
    Board board;
    float loss;
} Outcome;

typedef struct {
    Position position;
    Outcome best, made;
    int better_count;
    Outcome better[MOST_BETTER_PLAYS]; /* the first of those that lie between the two */
} Comparison;

/* Compares the play at `place` with the best. The result is a copy, and outlasts the ranking. */
void compare_with_best(const Position *position, const Ranking *ranking, int place,
                       Comparison *comparison);
