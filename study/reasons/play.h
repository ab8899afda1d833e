/* Why a play is worse than the best. */
#pragma once

#include "study/reasons/comparison.h"

/* It asks the searcher new questions. There is always at least one reason. */
Reasons play_reasons(Searcher *searcher, const Comparison *comparison);

/* Its parts, each in the file of that name. */
void look_at_hits(const Comparison *comparison, Reasons *reasons);
void look_at_points(const Comparison *comparison, Reasons *reasons);
void look_at_back_checkers(const Comparison *comparison, Reasons *reasons);
void look_at_spares(const Comparison *comparison, Reasons *reasons);
void look_at_race(const Comparison *comparison, Reasons *reasons);
void look_at_replies(const Comparison *comparison, Searcher *searcher, Reasons *reasons);
