/* Between strong bots, nearly every decision is the same. Only the rest show who is better. */
#pragma once

#include "eval/play/duel.h"

/* Asks each bot what it would have done in the other's place, and rolls out both choices where
 * they differ. Adds to `differences`, with gains in equity for the bot in `seat`. */
bool judge_differences(Table *table, const Match *match, int seat, Searcher *referee, int trials,
                       Deal deal, Differences *differences, Error *error);
