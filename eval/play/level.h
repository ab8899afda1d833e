/* Playing strengths. The weaker ones misjudge each equity by some noise, as people do. */
#pragma once

#include "eval/play/driver.h"
#include "eval/search/search.h"

typedef struct {
    SearchLimits limits;
    double noise; /* the standard deviation of its error in an equity */
    int64_t seed; /* of the noise */
} Strength;

enum { LEVEL_MASTER = 5, LEVEL_FULL, LEVEL_DEEP, LEVEL_COUNT };

extern const char *const LEVEL_NAMES[LEVEL_COUNT + 1]; /* weakest first */

Strength strength_of_level(int level, int64_t seed);

/* The seed of a player's noise in one game: its own seed, mixed with that of the dice. So a seeded
 * game repeats, and the next game has other mistakes. */
int64_t noise_seed(int64_t own_seed, Deal deal);

/* Random numbers that depend on the seed and the position alone, so that games repeat on any number
 * of threads. */
Random noise_stream(int64_t seed, const Position *position);

Play choose_noisy_play(Searcher *searcher, const Position *position, const Strength *strength);
CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position,
                               const Strength *strength);

/* Whichever of those the position asks for, as the action to take. */
Action choose_action(Searcher *searcher, const Position *position, const Strength *strength);
