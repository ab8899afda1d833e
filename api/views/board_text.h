/* A position for the terminal. */
#pragma once

#include "base/style.h"
#include "engine/position.h"

typedef struct {
    char text[160];
} SituationText;

/* "Money play, centred cube", or "Match to 7, 2-4, cube on 2 (the opponent's)". */
SituationText situation_text(const Position *position);

/* The position's own side is X, and plays from the top right to the bottom right. */
void write_board(Page *out, const Position *position, const char *own_name, const char *opp_name);
