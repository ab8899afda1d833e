/* What the stakes net is told: what a score means, and not the score itself. So money, every match
 * length and every match equity table share what it learns. */
#pragma once

#include "eval/cube/cube.h"
#include "eval/net/model.h"

/* For `side` on roll, in a state where someone can double. Each input is between -1 and 1. */
void describe_stakes(const Stakes *stakes, int side, CubeState state, float inputs[STAKES_INPUTS]);
