/* What the nets' outputs mean, in whatever arithmetic they were reached. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/model.h"

/* From the main net's, for the side that has just played to `after`. */
Evaluation evaluation_of(const Model *model, Triple triple, const Board *after,
                         const float *outputs);

/* From the pruning net's. */
static inline float at_prices(const float parts[EQUITY_PARTS], GammonPrices prices)
{
    return parts[PART_WINS] + prices.won * parts[PART_GAMMONS_WON] -
           prices.lost * parts[PART_GAMMONS_LOST];
}
