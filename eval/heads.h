/* The chances of a game depend on the stakes: a side that need not fear a gammon stays back, and
 * wins more games. So a net that knows the score has a head of outputs for each of a few stakes,
 * and the chances at any others are a blend of those. */
#pragma once

#include "eval/chances.h"

/* What a gammon adds to a win or a loss, where winning instead of losing adds 2. */
typedef struct {
    float won, lost;
} GammonPrices;

static const GammonPrices MONEY_PRICES = {.won = 1, .lost = 1};

/* On the square of gammon prices from 0 to 2, money is the centre and the next four are corners. */
typedef enum {
    HEAD_MONEY,
    HEAD_DOUBLE_MATCH_POINT,
    HEAD_GAMMON_GO,
    HEAD_GAMMON_SAVE,
    HEAD_GAMMONS_DECIDE, /* either side's gammon wins the match, as at 4-away with the cube on 2 */
    BLENDED_HEADS,
    HEAD_ANYWHERE = BLENDED_HEADS, /* money under TRIPLE_ANYWHERE */
    HEADS
} Head;

/* No head gets gammons or backgammons quite free. Its play would give them away for nothing, and
 * those chances would then mislead wherever a blend has a price for them. */
static const float HEAD_PAYOFFS[HEADS][RESULTS] = {
    [HEAD_MONEY] = {1, 2, 3, -1, -2, -3},
    [HEAD_DOUBLE_MATCH_POINT] = {1, 1.05F, 1.5F, -1, -1.05F, -1.5F},
    [HEAD_GAMMON_GO] = {1, 3, 3.5F, -1, -1.05F, -1.5F},
    [HEAD_GAMMON_SAVE] = {1, 1.05F, 1.5F, -1, -3, -3.5F},
    [HEAD_GAMMONS_DECIDE] = {1, 3, 3.5F, -1, -3, -3.5F},
    [HEAD_ANYWHERE] = {1, 2, 3, -1, -2, -3},
};

/* The same stakes, seen by the other side. */
static inline Head head_flipped(Head head)
{
    return head == HEAD_GAMMON_GO     ? HEAD_GAMMON_SAVE
           : head == HEAD_GAMMON_SAVE ? HEAD_GAMMON_GO
                                      : head;
}

/* Under TRIPLE_ANYWHERE most gammons are triples, so a triple's price counts for half. */
GammonPrices prices_of_payoffs(const float payoffs[RESULTS], Triple triple);

/* The weights sum to 1, and none is negative. */
typedef struct {
    float weights[BLENDED_HEADS];
} Blend;

Blend blend_for(GammonPrices prices);

static inline Chances blended(const Blend *blend, const Chances chances[BLENDED_HEADS])
{
    Chances sum = {0};
    for (int head = 0; head < BLENDED_HEADS; head++)
        chances_add(&sum, blend->weights[head], chances[head]);
    return sum;
}

/* Shares out each side's gammons and triples between the two in the proportions of `example`. */
Chances with_triples_like(Chances chances, Chances example);
