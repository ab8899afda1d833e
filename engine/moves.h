/* The legal plays of a roll. */
#pragma once

#include "engine/board.h"
#include "engine/dice.h"

/* Four steps shared among fifteen checkers: C(18, 4) ways at most. */
enum { MAX_STEPS = 4, MAX_PLAYS = 3060 };

/* One checker moved by one die. The heights say which checker of each stack it was and became,
 * counting from 1, which is all that an incremental evaluator needs to know. */
typedef struct {
    uint8_t from, to;
    uint8_t from_height, to_height;
} Step;

typedef struct {
    Step steps[MAX_STEPS];
    int count;
    PointSet hits;
} Play;

typedef struct {
    int count;
    Play plays[MAX_PLAYS];
} PlayList;

/* Lists one play for each distinct result. When nothing can move, that is one empty play. */
void generate_plays(const Board *board, Dice dice, PlayList *list);

/* Whether two plays leave the same board, by whatever steps. */
bool is_same_play(const Board *board, const Play *a, const Play *b);

/* It changes the whole side as a vector. A processor would stall on reading that vector just after
 * two of its bytes were written. */
static inline void move_checker(Side *side, int from, int to)
{
    typedef uint8_t Counts __attribute__((vector_size(16), aligned(1), may_alias));
    static const uint8_t ONE_CHECKER[2 * sizeof(Side)] = {[sizeof(Side)] = 1};
    const Counts *left = (const Counts *)(ONE_CHECKER + sizeof(Side) - from);
    const Counts *reached = (const Counts *)(ONE_CHECKER + sizeof(Side) - to);
    Counts *counts = (Counts *)side->at;
    counts[0] += reached[0] - left[0];
    counts[1] += reached[1] - left[1];
}

/* The board after a play, still seen by the side that made it. */
static inline Board board_after(const Board *board, const Play *play)
{
    Board after = *board;
    for (int i = 0; i < play->count; i++)
        move_checker(&after.own, play->steps[i].from, play->steps[i].to);
    FOR_EACH_POINT (point, play->hits)
        move_checker(&after.opp, opposite(point), BAR);
    return after;
}

/* The board after a play, seen by the side that rolls next. */
static inline Board board_next(const Board *board, const Play *play)
{
    Board after = board_after(board, play);
    return board_flipped(&after);
}

/* Points from which one die can be played, whatever the rest of the roll. */
PointSet step_sources(const Board *board, int die);

int checkers_borne_off(const Play *play);

/* The play in the list that leaves `next`, or NULL. */
const Play *find_play(const PlayList *list, const Board *board, const Board *next);

/* Counts the ways to go on for `depth` turns, over all 21 rolls of each. `lists` has `depth`. */
uint64_t perft(const Board *board, int depth, PlayList *lists);
