/* Why a play is worse than the best. */
#pragma once

#include "study/reasons/inquiry.h"

/* It asks the searcher new questions. There is always at least one reason. */
Reasons play_reasons(Searcher *searcher, const Comparison *comparison);

/* The parts of play_reasons(), each in the file that it is named after. */
void look_at_hits(Inquiry *inquiry);
void look_at_points(Inquiry *inquiry);
void look_at_back_checkers(Inquiry *inquiry);
void look_at_spares(Inquiry *inquiry);
void look_at_replies(Inquiry *inquiry, Searcher *searcher);
void look_at_race(Inquiry *inquiry);
void look_at_chances(Inquiry *inquiry, const Met *met);
