/* Solving a bear-off, cube and all, over every pair of home boards that it can reach. */
#pragma once

#include "eval/search/search.h"

/* Each returns false, and changes nothing, unless the position is a bear-off with no gammons left
 * whose solution fits the limits' time. The ranking must hold the position's legal plays. */
bool solve_plays(const Position *position, const Stakes *stakes, const SearchLimits *limits,
                 Ranking *ranking);
bool solve_cube(const Position *position, const Stakes *stakes, const SearchLimits *limits,
                CubeDecision *decision);
