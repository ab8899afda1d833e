/* A position for the terminal. */
#pragma once

#include "base/style.h"
#include "engine/position.h"

/* The position's own side is X, and plays from the top right to the bottom right. */
void write_board(Page *out, const Position *position, const char *own_name, const char *opp_name);
