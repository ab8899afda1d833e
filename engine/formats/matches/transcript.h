/* What every kind of match file needs: replaying a game from a record that may be faulty. */
#pragma once

#include "engine/match.h"

enum { MAX_RECORDED_ACTIONS = 250000 };

/* The cube has no limit, unless the file gives one. */
Rules recorded_rules(void);

/* Whether a game at this score comes after the match was won. If so the match remembers it, and the
 * reader stops. */
bool transcribe_end_of_match(Match *match, Score score);

/* Begins a game, unless the score is impossible. */
Game *transcribe_game(Match *match, Score score, Error *error);

/* The file says that the board is now this, as seen from `seat`. */
void transcribe_board(Game *game, int seat, const Board *board);
void transcribe_cube_value(Game *game, int value, int owner); /* a seat, or NOBODY */

/* Fails once the game has ended, or while a double waits for its answer. */
bool check_roll_may_come(const Game *game, Error *error);

/* An illegal or missing play is kept as such, and the game goes on if the board is still known. */
bool transcribe_roll(Game *game, int seat, Dice dice, const char *play, Error *error);
bool transcribe_cube(Game *game, int seat, ActionKind kind, Error *error);

/* The file's word on the result stands, whatever the board and the cube say. */
void transcribe_result(Game *game, int winner, int points);

/* Takes the last roll out of a resigned game, and keeps the result. */
void forget_last_roll(Game *game);

/* Of a game that has one. */
static inline Action *last_action(Game *game)
{
    return (Action *)game->actions.data + game_length(game) - 1;
}

/* Counts one more action or game against the limit. */
bool count_recorded(int *count, Error *error);
