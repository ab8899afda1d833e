/* Facts about a board that follow from the rules but that a net is slow to discover. */
#pragma once

#include "engine/board.h"

enum { FEATURES = 16 };

/* Fills FEATURES values, counted in 1/VALUE_SCALE. */
void compute_features(const Board *board, int16_t *features);

/* The pips that the opponent's best hit would cost the board's own side, over all 36 throws. */
int pips_at_risk(const Board *board);
