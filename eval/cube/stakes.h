/* What each result pays, as the cube climbs from where it stands. Money and match play differ only
 * here: in a match, equity is the winning chance rescaled so that winning the present cube is 1
 * and losing it is -1. */
#pragma once

#include "eval/cube/met.h"
#include "eval/heads.h"

enum { CUBE_LEVELS = 8 };

/* Sides are OWNER_OWN, which is on roll in the position, and OWNER_OPP. Level k is the present
 * cube doubled k times. */
typedef struct {
    float payoffs[2][CUBE_LEVELS][RESULTS]; /* [side][level][result], up to top_level() */
    int doubles_below[2]; /* a side with access may double at the levels below this */
    Owner owner;
    Triple triple;
    bool is_money, jacoby, beavers;
    double origin, unit; /* equity e is origin + unit * e points, or match winning chance */
} Stakes;

void stakes_of(const Position *position, const Met *met, Stakes *stakes);
bool stakes_equal(const Stakes *a, const Stakes *b);

static inline double stakes_absolute(const Stakes *stakes, double equity)
{
    return stakes->origin + stakes->unit * equity;
}

static inline double stakes_equity(const Stakes *stakes, double absolute)
{
    return (absolute - stakes->origin) / stakes->unit;
}

/* The highest level that the cube can reach. It is 0 if nobody can double. */
static inline int top_level(const Stakes *stakes)
{
    const int *below = stakes->doubles_below;
    return below[OWNER_OWN] > below[OWNER_OPP] ? below[OWNER_OWN] : below[OWNER_OPP];
}

/* Whether it is money play with so many doubles left that the cube's limit does not show. */
static inline bool is_unlimited(const Stakes *stakes)
{
    enum { AS_GOOD_AS_UNLIMITED = 4 };
    return stakes->is_money && stakes->doubles_below[OWNER_OWN] >= AS_GOOD_AS_UNLIMITED;
}

static inline GammonPrices gammon_prices(const Stakes *stakes, int side, int level)
{
    return prices_of_payoffs(stakes->payoffs[side][level], stakes->triple);
}

/* A side that loses the match with any loss risks nothing by doubling. */
static inline bool is_double_free(const Stakes *stakes, int side, int level)
{
    const float(*payoffs)[RESULTS] = stakes->payoffs[side];
    return level < stakes->doubles_below[side] &&
           payoffs[level][LOSE_SINGLE] == payoffs[level + 1][LOSE_SINGLE];
}
