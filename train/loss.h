/* What the nets are trained to make small. Each replaces outputs with derivatives by them, and
 * returns the loss. */
#pragma once

#include "train/example.h"

/* Cross-entropy, plus the squared error of the equity, which is what chooses plays. */
float value_loss(const Example *example, float outputs[RESULTS]);

/* The squared error of the gap between two siblings' equities. An error that they share changes no
 * play. Its derivatives go to `slopes` instead. */
float sibling_loss(const Example *const pair[2], const float *const outputs[2], float weight,
                   float slopes[2][RESULTS]);

/* The squared errors of the corrections to the cube formula. */
float cube_loss(const Example *example, float outputs[MONEY_CUBES]);

/* Only the gap between two siblings counts: the pruning net need not know who is winning. */
float ranking_loss(const Example *example, float best[EQUITY_PARTS], float rival[EQUITY_PARTS]);
