/* Playing strengths. The weaker ones misjudge each equity by some noise, as people do. */
#pragma once

#include "eval/search.h"

typedef struct {
    int plies;
    float noise;
} Level;

enum { LEVEL_COUNT = 7 };

extern const char *const LEVEL_NAMES[LEVEL_COUNT + 1]; /* weakest first */
extern const Level LEVELS[LEVEL_COUNT];

/* Whims depend on the position alone, so games repeat on any number of threads. */
Random whims(int64_t seed, const Position *position);

Play choose_noisy_play(Searcher *searcher, const Position *position, const Effort *effort,
                       float noise, int64_t seed);
CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position, const Effort *effort,
                               float noise, int64_t seed);
