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

/* Fills in the tables. */
bool judge_rolls(Searcher *searcher, SearchLimits limits, Rolls *rolls, Error *error);
