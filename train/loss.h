/* What the nets are trained to make small. Each function returns a loss, and adds its derivatives
 * by the net's outputs to `slopes`. */
#pragma once

#include "train/games/example.h"

/* For each of the first `heads`: cross-entropy, plus the squared error of the equity, which is what
 * chooses plays. */
float value_loss(const Example *example, int heads, const float *outputs, float *slopes);

/* The squared error of the gap between two siblings' equities. An error that they share changes no
 * play. */
float sibling_loss(const Example *const pair[2], int heads, const float *const outputs[2],
                   float weight, float slopes[2][ALL_OUTPUTS]);

/* The squared errors of the corrections to the cube formula, for money. */
float cube_loss(const Example *example, const float *outputs, float *slopes);

/* The same at a score. The stakes net's outputs are replaced with the derivatives by them. */
float score_cube_loss(const CubeSample *sample, const float *outputs, float *slopes,
                      float reading[STAKES_OUTPUTS]);

/* Only the gap between two siblings counts, as the pruning net need not know who is winning. Its
 * outputs are replaced with the derivatives. */
float ranking_loss(const Example *example, float best[EQUITY_PARTS], float rival[EQUITY_PARTS]);
