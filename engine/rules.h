/* What the players agree before they sit down, and what a win is worth. */
#pragma once

#include "engine/board.h"

typedef enum {
    OPENING_DICE,   /* the starter plays the two dice that chose the starter */
    OPENING_REROLL, /* the starter throws afresh, so doubles can open */
} Opening;

/* Where a loser who has borne off nothing must have a checker, to lose three times the stake. */
typedef enum {
    TRIPLE_STANDARD, /* on the bar or in the winner's home */
    TRIPLE_ANYWHERE, /* outside the loser's own home */
    TRIPLE_OFF,
} Triple;

/* Nackgammon takes a checker from each of the 6- and 13-points back to the 23-point. */
typedef enum { VARIANT_STANDARD, VARIANT_NACKGAMMON } Variant;

extern const char *const VARIANT_NAMES[];
extern const char *const OPENING_NAMES[];
extern const char *const TRIPLE_NAMES[];

enum { SINGLE = 1, GAMMON = 2, BACKGAMMON = 3 };
enum { DEFAULT_MAX_CUBE = 64, NO_CUBE_LIMIT = 0, LARGEST_CUBE = 1 << 15 };

typedef struct {
    Opening opening;
    Triple triple;
    int max_cube;
    bool max_cube_stated; /* by the user or an ID, and not just our default */
    bool cubeless;
    bool jacoby, beavers; /* money play only */
    Variant variant;
} Rules;

Rules rules_default(void);
Board starting_board(Variant variant);

static inline PointSet triple_zone(Triple triple)
{
    if (triple == TRIPLE_OFF)
        return NO_POINTS;
    return (triple == TRIPLE_STANDARD ? FAR_HOME : ALL_POINTS & ~HOME) | only(BAR);
}

/* SINGLE, GAMMON or BACKGAMMON, for a game that ends with the loser like this. */
int win_size(const Side *loser, Triple triple);

bool is_cube_value(int value);
