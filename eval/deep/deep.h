/* The strongest level. It searches; solves a bear-off that fits the time; and otherwise goes on by
 * the search's own rule, with short rollouts as its steps, which it weighs with the search. */
#pragma once

#include "eval/search/search.h"

enum { DEEP_PLIES = 3, DEEP_SECONDS = 2 }; /* unless the user says otherwise */
enum { TRUNCATED_TURNS = 7 };

/* As rank_plays(). The limits must have a time. */
Ranking *rank_plays_deeply(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           NamedPlays named);

/* As judge_cube(), for a set of Concerns. */
CubeDecision judge_cube_deeply(Searcher *searcher, const Position *position,
                               const SearchLimits *limits, unsigned concerns);
