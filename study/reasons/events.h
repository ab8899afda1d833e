/* Which rolls let the side on roll do something, by the rules alone. */
#pragma once

#include "engine/moves.h"

/* Bit r stands for ROLLS[r]. */
typedef uint32_t RollSet;

enum { ALL_ROLLS = (1 << DISTINCT_ROLLS) - 1 };

#define FOR_EACH_ROLL(roll, set) FOR_EACH_POINT (roll, set)

int throws_in(RollSet rolls); /* out of 36 */

/* A back checker is on the bar, in the opponent's home or on the opponent's bar point. */
enum { MIDPOINT = 13, OPPONENTS_BAR_POINT = 18 };
static const PointSet BACK_PLACES = (1U << PLACES) - (1U << OPPONENTS_BAR_POINT);
static const PointSet BLOCKING_POINTS = (1U << 9) - (1U << 2); /* the 2- to the 8-point */

int checkers_on(const Side *side, PointSet places);

static inline PointSet blots_of(const Side *side)
{
    return occupied(side) & ALL_POINTS & ~made_points(side);
}

static inline int count_points(PointSet points)
{
    return __builtin_popcount(points);
}

/* Where an opponent's checker has yet to pass. */
static inline PointSet contested_points(const Board *board)
{
    return ALL_POINTS & ~below(opposite(rearmost(&board->opp)) + 1);
}

/* Something that a play does. Both boards are seen by the side that makes it. */
typedef bool Event(const Board *before, const Board *after);

bool hits(const Board *before, const Board *after);
bool hits_outside_home(const Board *before, const Board *after);
bool points_on_blot(const Board *before, const Board *after); /* from the 7-point down */
bool frees_back_checker(const Board *before, const Board *after);
bool makes_advanced_anchor(const Board *before, const Board *after); /* a first, on 18 to 21 */
bool makes_new_point(const Board *before, const Board *after);       /* one more blocking point */
bool leaves_no_blot(const Board *before, const Board *after);        /* on a contested point */

/* The rolls that have a legal play which does it. */
RollSet rolls_that(Event *event, const Board *board);

/* The same for the opponent, who rolls after the play that left this board. */
RollSet replies_that(Event *event, const Board *after);
