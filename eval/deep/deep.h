/* The strongest level. It searches; solves a bear-off that fits the time; and otherwise gives short
 * rollouts to whatever is still close, and weighs them with the search. */
#pragma once

#include "eval/search/search.h"

enum { DEEP_PLIES = 3, DEEP_SECONDS = 2 }; /* unless the user says otherwise */

/* As rank_plays(). The limits must have a time. */
Ranking *rank_plays_deeply(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           NamedPlays named);

/* As judge_cube(), for a set of Concerns. */
CubeDecision judge_cube_deeply(Searcher *searcher, const Position *position,
                               const SearchLimits *limits, unsigned concerns);
