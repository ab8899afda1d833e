/* The three steps that make a yardstick. */
#pragma once

#include "apps/bench/yardstick/yardstick.h"

/* 1. Draws so many decisions from self-play, by the yardstick's seed. They have no choices yet. */
bool draw_decisions(Yardstick *yardstick, int count, Searcher *searcher, Error *error);

/* 2. Lists the choices that are worth labelling, and searches them. */
void search_choices(Decision *decision, int plies, Searcher *searcher);

/* 3. Plays the batch of trials that most reduces the decision's doubt. Returns false, and changes
 * nothing, if it is cancelled or out of memory. */
bool roll_out_batch(Decision *decision, uint64_t seed, Searcher *searcher,
                    const atomic_bool *cancelled);

/* The variance that the labels' errors add to a strong bot's loss. */
double doubt_of(const Decision *decision);

/* How fast the next batch would reduce that, for its processor time. Only its order counts. */
double urgency_of(const Decision *decision);
