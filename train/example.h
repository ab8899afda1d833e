/* What one turn of self-play teaches the two nets. */
#pragma once

#include "eval/appraisal.h"
#include "eval/features.h"
#include "eval/model.h"

typedef struct {
    /* For the main net: a position just after a play, and what it turned out to be worth. */
    ActiveInputs inputs;
    Features features;
    ResultSet possible;
    Appraisal target;

    /* For the pruning net: the best play, another, and how the main net tells them apart. */
    ActiveInputs best, rival;
    float rival_minus_best[EQUITY_PARTS];
} Example;
