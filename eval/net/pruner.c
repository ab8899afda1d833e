#include "eval/net/pruner.h"

#include "base/common.h"

enum { MIXED_SCALE = SCORE_SCALE / FIRST_SUM_SCALE };

/* The last layer is linear, so its three outputs can be folded into one. */
static void mix_parts(Pruner *pruner, GammonPrices prices)
{
    int units = pruner->model->pruner.layers[1].inputs;
    for (int unit = 0; unit < units; unit++) {
        float weight = MIXED_SCALE * (pruner->parts[PART_WINS][unit] +
                                      prices.won * pruner->parts[PART_GAMMONS_WON][unit] -
                                      prices.lost * pruner->parts[PART_GAMMONS_LOST][unit]);
        pruner->mixed[unit] = (int16_t)CLAMP(weight, -INT16_MAX, INT16_MAX);
    }
    pruner->mixed_prices = prices;
}

void pruner_reset(Pruner *pruner, const Model *model, const Kernels *kernels)
{
    pruner->model = model;
    pruner->kernels = kernels;
    pruner->root = (Board){0};
    accumulator_forget(&pruner->accumulator);

    const Layer *last = &model->pruner.layers[1];
    const float *weights = model->pruner.weights + last->offset;
    for (int unit = 0; unit < last->inputs; unit++)
        for (int part = 0; part < EQUITY_PARTS; part++)
            pruner->parts[part][unit] = *weights++;
    mix_parts(pruner, MONEY_PRICES);
}

bool pruner_score(Pruner *pruner, const Board *board, const PlayList *list, GammonPrices prices,
                  int32_t *scores)
{
    const Model *model = pruner->model;
    const Matrix *matrix = &model->quantised_pruner.layers[0];
    if (model->has_no_pruner)
        return false;
    if (prices.won != pruner->mixed_prices.won || prices.lost != pruner->mixed_prices.lost)
        mix_parts(pruner, prices);
    if (!board_equal(board, &pruner->root)) {
        memcpy(pruner->path,
               accumulate(&pruner->accumulator, pruner->kernels, matrix, &model->encoding, board),
               matrix->width * sizeof *pruner->path);
        pruner->root = *board;
    }

    PlayTree *tree = &pruner->tree;
    encode_plays(&model->encoding, board, list, tree);
    pruner->kernels->score_tree(matrix, pruner->path, pruner->mixed, tree->branches, tree->count,
                                pruner->branch_scores);
    for (int i = 0, count = list->count; i < count; i++)
        scores[i] = pruner->branch_scores[tree->ends[i]];
    return true;
}
