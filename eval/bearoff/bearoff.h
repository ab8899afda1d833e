/* Exact endings. solver/ computes the tables during the build; they are linked in as
 * read-only data, so only the pages that are looked at are ever loaded. */
#pragma once

#include "eval/chances.h"

enum {
    ONE_SIDED_POSITIONS = 54264, /* C(21, 6): up to 15 checkers on 6 points */
    TWO_SIDED_CHECKERS = 6,
    TWO_SIDED_POSITIONS = 924, /* C(12, 6) */
    MOST_ROLLS = 27,           /* more are too rare for the tables to hold */
    MOST_ROLLS_TO_FIRST_OFF = 5,
    TABLE_ONE = 32767, /* the tables' fixed-point 1 */
};

/* One side alone: the chance of needing more than so many rolls, playing for the fewest. */
typedef struct {
    int16_t longer_than[MOST_ROLLS];
    int16_t first_off_longer_than[MOST_ROLLS_TO_FIRST_OFF]; /* 0 once a checker is off */
} OneSided;

/* For the side on roll. The equities are for money, when it does not double now. */
typedef struct {
    int16_t win;
    int16_t centred, owned, opponents;
} TwoSided;

typedef struct {
    OneSided one_sided[ONE_SIDED_POSITIONS];
    TwoSided two_sided[TWO_SIDED_POSITIONS][TWO_SIDED_POSITIONS];
} BearoffTables;

const BearoffTables *bearoff_tables(void);

/* Ranks home boards so that every play leads to a lower rank, and fewer checkers come first. */
static inline int bearoff_index(const Side *side)
{
    int index = 0;
    int n = 0; /* checkers on the highest k points */
    for (int k = 1; k <= HOME_POINTS; k++) {
        static const int factorial[] = {1, 1, 2, 6, 24, 120, 720};
        n += side->at[HOME_POINTS + 1 - k];
        int rising = 1;
        for (int i = 0; i < k; i++)
            rising *= n + i;
        index += rising / factorial[k]; /* C(n + k - 1, k) */
    }
    return index;
}

static inline bool is_bearoff(const Board *board)
{
    return all_home(&board->own) && all_home(&board->opp);
}

static inline bool is_two_sided(const Board *board)
{
    return checkers_left(&board->own) <= TWO_SIDED_CHECKERS &&
           checkers_left(&board->opp) <= TWO_SIDED_CHECKERS && is_bearoff(board);
}

/* Each for the side on roll in an unfinished bear-off. */
Chances bearoff_chances(const Board *board);
Chances one_sided_chances(const Board *board);
TwoSided two_sided_entry(const Board *board);

float mean_rolls_to_bear_off(const Side *side); /* whose checkers are all home */
