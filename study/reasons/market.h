/* A market loser is a roll and a reply after which the opponent would pass a double, or the side on
 * roll has won. */
#pragma once

#include "eval/search/search.h"
#include "study/reasons/events.h"

/* For each roll of the side on roll, how many of the 36 replies lose the market. */
typedef struct {
    int replies[DISTINCT_ROLLS];
} MarketLosers;

/* Plays are chosen and judged at 0 plies, which takes about as long as a search of 2. */
MarketLosers find_market_losers(Searcher *searcher, const Position *position);

/* The chance of throwing one of these rolls and then losing the market. */
float chance_of_losing_market(const MarketLosers *losers, RollSet rolls);
