/* A play beside the best one, and the test of whether a difference between them is a cause. */
#pragma once

#include "eval/search/search.h"
#include "study/reasons/reason.h"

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

/* Of the play at `place`. It is a copy, and so outlasts the ranking. */
void compare_with_best(const Position *position, const Ranking *ranking, int place,
                       Comparison *comparison);

/* Something that can be counted on the board after a play. Not all measures use `point`. */
typedef int Measure(const Board *board, int point);

/* The part of the loss that a difference in this measure can answer for. That is the least loss of
 * any play whose count is nearer the made play's than the best one's. So if another play gives up
 * the same anchor and loses nothing, the anchor is not to blame. */
float blame(const Comparison *comparison, Measure *measure, int point);

/* Adds the reason, unless its weight is too small a part of the loss. */
void add_if_borne_out(const Comparison *comparison, Reasons *reasons, Reason reason);

/* For a reason whose only figure is the point. */
void add_about_point(const Comparison *comparison, Reasons *reasons, ReasonKind kind,
                     Measure *measure, int point);

/* Measures that several files use. */
int occupies(const Board *board, int point);
int prime_length(const Board *board, int unused); /* the most contested points in a row, up to 6 */
