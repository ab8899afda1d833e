/* What a recorded game's actions say when read side by side. */
#pragma once

#include "engine/game.h"

bool is_board_known_after(const Game *game, int index);

/* What an action left, before anybody set anything up. */
Position position_made_by(const Game *game, int index);

/* Whether the checkers or an owned cube were put in place by hand before this action, or before the
 * end if `index` is the game's length. */
bool is_set_up_before(const Game *game, int index);

/* Whether this is a last roll that was never played, because the game was resigned instead. */
bool is_resigned_roll(const Game *game, int index);

/* Something wrong with the record, at or just before an action. */
typedef struct {
    const char *name; /* NULL if nothing is */
    int seat;
    Dice dice; /* or unrolled */
} Flaw;

Flaw flaw_at(const Game *game, int index);
