/* How each of the 21 rolls plays: now, or for the opponent after one play or two. */
#pragma once

#include "eval/search/search.h"

/* Equities are for the side on roll in the question, whoever rolls here. */
typedef struct {
    Play plays[DISTINCT_ROLLS];
    float equities[DISTINCT_ROLLS];
    float mean;
} RollTable;

/* With no plays, one table of the position's own rolls. Otherwise the opponent's after each. */
typedef struct {
    Position position;
    int play_count;
    Play plays[2];
    RollTable tables[2];
} Rolls;

static inline int table_count(const Rolls *rolls)
{
    return rolls->play_count > 0 ? rolls->play_count : 1;
}

/* Fills in the tables, with a whole search for each roll. */
bool judge_rolls(Searcher *searcher, SearchLimits limits, Rolls *rolls, Error *error);

/* Fills in only the equities, as the search itself sees them: each roll's play is chosen at 0
 * plies, and that one play is valued at `plies`. Returns false if a play ends the game. */
bool estimate_rolls(Searcher *searcher, int plies, Rolls *rolls);
