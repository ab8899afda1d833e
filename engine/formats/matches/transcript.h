/* What both kinds of match file need: replaying a game from a record that may be faulty. */
#pragma once

#include "engine/match.h"

enum { MAX_RECORDED_ACTIONS = 250000 };

/* Files are read with no cube limit. */
Rules recorded_rules(void);

/* An illegal or missing play is kept as such, and the game goes on if the board is still known. */
bool transcribe_roll(Game *game, int seat, Dice dice, const char *play, Error *error);
bool transcribe_cube(Game *game, int seat, ActionKind kind, Error *error);

/* The file's word on the result stands, whatever the board and the cube say. */
void transcribe_result(Game *game, int winner, int points);

/* Counts one more action or game against the limit. */
bool count_recorded(int *count, Error *error);
