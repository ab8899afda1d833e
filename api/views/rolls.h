/* The 21 rolls, as JSON and as a grid. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"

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

json_t *rolls_json(const Rolls *rolls);
void write_rolls(Page *out, const Rolls *rolls);
