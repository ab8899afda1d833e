/* The chances of the six ways a game can end. */
#pragma once

#include "engine/rules.h"

enum { WIN_SINGLE, WIN_GAMMON, WIN_BACKGAMMON, LOSE_SINGLE, LOSE_GAMMON, LOSE_BACKGAMMON, RESULTS };
enum { WIN_SIZES = 3, ALL_RESULTS = (1 << RESULTS) - 1 };

/* They exclude each other, and sum to 1. */
typedef struct {
    float chance[RESULTS];
} Outcome;

/* Bit r stands for result r. */
typedef unsigned ResultSet;

static const float RESULT_POINTS[RESULTS] = {1, 2, 3, -1, -2, -3};

static inline Outcome outcome_flipped(Outcome outcome)
{
    const float *p = outcome.chance;
    return (Outcome){{p[3], p[4], p[5], p[0], p[1], p[2]}};
}

static inline void outcome_add(Outcome *sum, float weight, Outcome outcome)
{
    for (int result = 0; result < RESULTS; result++)
        sum->chance[result] += weight * outcome.chance[result];
}

static inline float outcome_worth(Outcome outcome, const float worth[RESULTS])
{
    float total = 0;
    for (int result = 0; result < RESULTS; result++)
        total += outcome.chance[result] * worth[result];
    return total;
}

static inline float money_equity(Outcome outcome)
{
    return outcome_worth(outcome, RESULT_POINTS);
}

static inline float win_chance(Outcome outcome)
{
    return outcome.chance[WIN_SINGLE] + outcome.chance[WIN_GAMMON] + outcome.chance[WIN_BACKGAMMON];
}

/* The five figures that players know: wins, gammons and backgammons won, and gammons and
 * backgammons lost. Each includes the larger results. */
enum { PROBS = 5 };
static const ResultSet PROB_RESULTS[PROBS] = {007, 006, 004, 060, 040};

double chance_of(Outcome outcome, ResultSet results);

/* The results that good play leaves possible, for the side that has just played to `after`. */
ResultSet possible_results(const Board *after, Triple triple);

/* Drops negative chances and impossible results, and makes the rest sum to 1. */
Outcome outcome_normalised(Outcome weights, ResultSet possible);

/* Turns a net's outputs into chances. */
Outcome outcome_softmax(const float logits[RESULTS], ResultSet possible);
