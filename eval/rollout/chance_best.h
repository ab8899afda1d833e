/* How likely each choice is to be the best in an endless rollout, given the trials so far and no
 * other belief. Each chance is not a number after a single trial. */
#pragma once

#include "eval/rollout/rollout_result.h"

/* By candidate. They sum to 1, and plays that tie exactly share theirs. */
void chances_of_plays(const Rollout *rollout, double chances[MAX_CANDIDATES]);

typedef struct {
    double doubling, taking; /* a beaver counts as a take */
} CubeChances;

/* `cube` is the rollout's decision. */
CubeChances chances_of_cube_actions(const Rollout *rollout, CubeDecision cube);
