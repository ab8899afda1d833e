/* The chances of the six ways a game can end. */
#pragma once

#include "engine/rules.h"

enum { WIN_SINGLE, WIN_GAMMON, WIN_BACKGAMMON, LOSE_SINGLE, LOSE_GAMMON, LOSE_BACKGAMMON, RESULTS };
enum { WIN_SIZES = 3, ALL_RESULTS = (1 << RESULTS) - 1 };

/* They exclude each other, and sum to 1. */
typedef struct {
    float chance[RESULTS];
} Chances;

/* Bit r stands for result r. */
typedef unsigned ResultSet;

static const float RESULT_POINTS[RESULTS] = {1, 2, 3, -1, -2, -3};

/* The least chance of a result that is possible. */
static const float NEARLY_IMPOSSIBLE = 1e-12F;

static inline Chances chances_flipped(Chances chances)
{
    const float *p = chances.chance;
    return (Chances){{p[3], p[4], p[5], p[0], p[1], p[2]}};
}

static inline void chances_add(Chances *sum, float weight, Chances chances)
{
    for (int result = 0; result < RESULTS; result++)
        sum->chance[result] += weight * chances.chance[result];
}

static inline float expected_payoff(Chances chances, const float payoffs[RESULTS])
{
    float total = 0;
    for (int result = 0; result < RESULTS; result++)
        total += chances.chance[result] * payoffs[result];
    return total;
}

/* Half of what separates a single win from a single loss: 1 for money. */
static inline float swing_of(const float payoffs[RESULTS])
{
    return (payoffs[WIN_SINGLE] - payoffs[LOSE_SINGLE]) / 2;
}

static inline float money_equity(Chances chances)
{
    return expected_payoff(chances, RESULT_POINTS);
}

static inline float win_chance(Chances chances)
{
    return chances.chance[WIN_SINGLE] + chances.chance[WIN_GAMMON] + chances.chance[WIN_BACKGAMMON];
}

/* The five figures that players know: wins, gammons and backgammons won, and gammons and
 * backgammons lost. Each includes the larger results. */
enum {
    PROB_WIN,
    PROB_WIN_GAMMON,
    PROB_WIN_BACKGAMMON,
    PROB_LOSE_GAMMON,
    PROB_LOSE_BACKGAMMON,
    PROBS
};
static const ResultSet PROB_RESULTS[PROBS] = {
    1 << WIN_SINGLE | 1 << WIN_GAMMON | 1 << WIN_BACKGAMMON,
    1 << WIN_GAMMON | 1 << WIN_BACKGAMMON,
    1 << WIN_BACKGAMMON,
    1 << LOSE_GAMMON | 1 << LOSE_BACKGAMMON,
    1 << LOSE_BACKGAMMON,
};

double chance_of(Chances chances, ResultSet results);

static inline double percent_of(Chances chances, int prob)
{
    return 100 * chance_of(chances, PROB_RESULTS[prob]);
}

/* The results that good play leaves possible, for the side that has just played to `after`. */
ResultSet possible_results(const Board *after, Triple triple);

/* Drops negative chances and impossible results, and makes the rest sum to 1. */
Chances chances_normalised(Chances weights, ResultSet possible);

/* Turns a net's outputs into chances. */
Chances chances_softmax(const float logits[RESULTS], ResultSet possible);

/* Many of those, in a fraction of the time, because they share vectors. */
typedef struct {
    const float *logits;
    ResultSet possible;
    Chances *chances;
} Softmax;

void run_softmaxes(Softmax *softmaxes, int count);
