/* The pruning net, at work for one thread. It only ranks plays, so every back end runs it in 16
 * bits. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/accumulator.h"
#include "eval/net/model.h"

typedef struct {
    const Model *model;
    const Kernels *kernels;
    Accumulator accumulator;

    /* The output weights, by part and unit, and then mixed into one output. */
    float parts[EQUITY_PARTS][MAX_WIDTH];
    _Alignas(CACHE_LINE) int16_t mixed[MAX_WIDTH];
    GammonPrices mixed_prices;

    /* The first layer's sums at each depth of the tree, starting with those of `root`. */
    _Alignas(CACHE_LINE) int16_t path[(MAX_CHANGES + 1) * MAX_WIDTH];
    Board root;
    PlayTree tree;
    int32_t branch_scores[MAX_BRANCHES];
} Pruner;

/* Readies it for use, and again whenever the model's weights change. */
void pruner_reset(Pruner *pruner, const Model *model, const Kernels *kernels);

/* As an Evaluator's score(). */
bool pruner_score(Pruner *pruner, const Board *board, const PlayList *list, GammonPrices prices,
                  int32_t *scores);
