/* The kinds of position that players speak of. A board is of one kind, whichever side is on roll.
 * The trainer has a rougher sorting of its own, in eval/position_kind.h. */
#pragma once

#include "engine/board.h"

typedef enum {
    TYPE_OPENING,
    TYPE_EARLY_GAME,
    TYPE_MIDDLE_GAME,
    TYPE_HITTING_CONTEST,
    TYPE_BLITZ,
    TYPE_PRIME,
    TYPE_PRIME_AGAINST_PRIME,
    TYPE_HOLDING,
    TYPE_MUTUAL_HOLDING,
    TYPE_ONE_CHECKER_BACK,
    TYPE_ACE_POINT,
    TYPE_BACK_GAME,
    TYPE_LATE_CONTACT,
    TYPE_BEARING_OFF_IN_CONTACT,
    TYPE_CONTAINMENT,
    TYPE_RACE,
    TYPE_BEAR_OFF,
    GAME_TYPES,
} GameType;

/* Ends with NULL. Stored summaries hold these names, so none may change. */
extern const char *const GAME_TYPE_NAMES[GAME_TYPES + 1];

GameType game_type(const Board *board);
