/* The ways in which a player leans. A player without a habit of running too soon would run too soon
 * and stay too long about equally often, so a sign test decides. */
#pragma once

#include "base/json/values.h"
#include "study/career/career.h"

enum { MOST_HABITS = 3 };

typedef struct {
    const char *name, *sentence;
    int games,
        opposite_games; /* with an error of this kind, and with one that leans the other way */
    double loss;
} Habit;

typedef struct {
    int count;
    Habit items[MOST_HABITS]; /* the costliest first */
} Habits;

bool find_habits(const PlayedMistake *mistakes, int count, Habits *habits, Error *error);

json_t *habits_json(const Habits *habits);
