/* A rough sorting of positions, to show where a bot is weak. */
#pragma once

#include "engine/board.h"

typedef enum {
    KIND_OPENING,
    KIND_MIDDLE_GAME,
    KIND_BLITZ,
    KIND_PRIME,
    KIND_HOLDING,
    KIND_BACK_GAME,
    KIND_BEARING_OFF_IN_CONTACT,
    KIND_CONTAINMENT,
    KIND_RACE,
    POSITION_KINDS,
} PositionKind;

extern const char *const POSITION_KIND_NAMES[POSITION_KINDS];

PositionKind position_kind(const Board *board);
