/* Playing strengths. The weaker ones misjudge each equity by some noise, as people do. */
#pragma once

#include "engine/game.h"
#include "eval/search/search.h"

typedef struct {
    SearchLimits limits;
    double noise;
    int64_t seed; /* of the noise */
} Strength;

enum { LEVEL_MASTER = 5, LEVEL_FULL, LEVEL_DEEP, LEVEL_COUNT };

extern const char *const LEVEL_NAMES[LEVEL_COUNT + 1]; /* weakest first */

Strength strength_of_level(int level, int64_t seed);

/* The seed of a level's noise in one game. It follows the dice, so that a seeded game repeats, and
 * the next game has other mistakes. */
int64_t noise_seed(Deal deal);

/* It depends on the seed and the position alone, so games repeat on any number of threads. */
Random noise_stream(int64_t seed, const Position *position);

Play choose_noisy_play(Searcher *searcher, const Position *position, const Strength *strength);
CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position,
                               const Strength *strength);
