/* What each result is worth, as the cube climbs from where it stands. Money and match play differ
 * only here: in a match, equity is the winning chance rescaled so that winning the present cube
 * is 1 and losing it is -1. */
#pragma once

#include "eval/cube/met.h"
#include "eval/evaluator.h"

enum { CUBE_LEVELS = 8 };

/* Sides are OWNER_OWN, which is on roll in the position, and OWNER_OPP. Level k is the present
 * cube doubled k times. */
typedef struct {
    float payoffs[2][CUBE_LEVELS][RESULTS];
    int doubles_below[2]; /* a side with access may double at the levels below this */
    Owner owner;
    bool is_money, jacoby, beavers;
    double origin, unit; /* equity e is origin + unit * e points, or match winning chance */
} Stakes;

void stakes_of(const Position *position, const Met *met, Stakes *stakes);

static inline double stakes_absolute(const Stakes *stakes, double equity)
{
    return stakes->origin + stakes->unit * equity;
}

static inline double stakes_equity(const Stakes *stakes, double absolute)
{
    return (absolute - stakes->origin) / stakes->unit;
}

/* A side that loses the match with any loss risks nothing by doubling. */
static inline bool is_double_free(const Stakes *stakes, int side, int level)
{
    return level < stakes->doubles_below[side] && stakes->payoffs[side][level][LOSE_SINGLE] ==
                                                      stakes->payoffs[side][level + 1][LOSE_SINGLE];
}

bool has_free_double(const Stakes *stakes); /* either side, with access to the cube */

/* With the cube as it stands, or as a free double would leave it. */
GammonPrices gammon_prices(const Stakes *stakes, int side);
