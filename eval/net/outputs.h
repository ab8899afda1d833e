/* What the nets' outputs mean, in whatever arithmetic they were reached. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/model.h"

/* Reads the main net's outputs, a row for each of up to MAX_SIBLINGS boards. Each evaluation is for
 * the side that has just played to its board. */
void read_outputs(const Model *model, Conditions conditions, const Board *after, Rows outputs,
                  int count, Evaluation *evaluations);

/* The equity that the pruning net's three outputs add up to. */
static inline float equity_at_prices(float wins, float gammons_won, float gammons_lost,
                                     GammonPrices prices)
{
    return wins + prices.won * gammons_won - prices.lost * gammons_lost;
}
