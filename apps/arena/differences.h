/* Between strong bots, nearly every decision is the same. Only the others say who is better. */
#pragma once

#include "apps/arena/duel.h"

/* Asks each bot what it would have done in the other's place, and rolls out both choices where
 * they differ. Gains are for seat 0, in equity. */
bool judge_differences(Table *table, const Match *match, Searcher *referee, int trials, Deal deal,
                       Differences *differences, Error *error);
