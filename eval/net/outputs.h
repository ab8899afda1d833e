/* What the nets' outputs mean, in whatever arithmetic they were reached. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/model.h"

/* From the main net's, for the side that has just played to `after`. */
void read_outputs(const Model *model, Conditions conditions, const Board *after,
                  const float *outputs, Evaluation *evaluation);

/* From the pruning net's. */
static inline float at_prices(float wins, float gammons_won, float gammons_lost,
                              GammonPrices prices)
{
    return wins + prices.won * gammons_won - prices.lost * gammons_lost;
}
