/* What one turn of self-play teaches the two nets. */
#pragma once

#include "eval/evaluation.h"
#include "eval/net/features.h"
#include "eval/net/model.h"

typedef struct {
    /* For the main net: a position just after a play, and what it turned out to be worth. */
    ActiveInputs inputs;
    Features features;
    ResultSet possible;
    Evaluation target;
    bool is_sibling; /* another play of the same roll as the example before it */

    /* For the pruning net: the best play, another, and how the main net tells them apart. */
    ActiveInputs best, rival;
    float rival_minus_best[EQUITY_PARTS];
} Example;
