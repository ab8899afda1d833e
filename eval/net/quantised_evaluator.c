/* The nets in 16 bits. The first layer's sums are found once for the focus, and each play only
 * swaps the few rows of the checkers that it moves. */
#include "eval/net/backend.h"

#include "base/common.h"
#include "eval/net/features.h"
#include "eval/net/outputs.h"
#include "eval/net/pruner.h"
#include "nn/siblings.h"

typedef struct {
    Evaluator evaluator;
    const Model *model;
    Conditions conditions;
    Accumulator accumulator;
    Siblings siblings;
    Pruner pruner;
} QuantisedEvaluator;

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    return pruner_score(&((QuantisedEvaluator *)self)->pruner, &self->board, list, prices, scores);
}

static void evaluate_some(QuantisedEvaluator *nets, const Play *plays, int count,
                          Evaluation *evaluations)
{
    const Model *model = nets->model;
    const Board *board = &nets->evaluator.board;
    Siblings *siblings = &nets->siblings;
    Board after[MAX_SIBLINGS];
    for (int i = 0; i < count; i++) {
        after[i] = board_after(board, &plays[i]);
        encode_play(&model->encoding, board, &plays[i], &siblings->changes[i]);
    }
    bool has_patterns = model->main.shape.patterns > 0;
    for (int i = 0; i < count; i++)
        (has_patterns ? compute_features : compute_plain_features)(&after[i],
                                                                   &siblings->features[i]);
    const int16_t *parent = accumulate(&nets->accumulator, siblings->kernels,
                                       &siblings->net->layers[0], &model->encoding, board);
    siblings_forward(siblings, parent, count);
    read_outputs(model, nets->conditions, after,
                 (Rows){.data = siblings->outputs[0], .stride = MAX_OUTPUTS}, count, evaluations);
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    for (int first = 0; first < count; first += MAX_SIBLINGS)
        evaluate_some((QuantisedEvaluator *)self, plays + first, MIN(count - first, MAX_SIBLINGS),
                      evaluations + first);
}

static void reset(Evaluator *self, Conditions conditions)
{
    QuantisedEvaluator *nets = (QuantisedEvaluator *)self;
    nets->conditions = conditions;
    accumulator_forget(&nets->accumulator);
    pruner_reset(&nets->pruner, nets->model, nets->siblings.kernels);
}

static void destroy(Evaluator *self)
{
    siblings_free(&((QuantisedEvaluator *)self)->siblings);
    free_aligned(self);
}

Evaluator *quantised_evaluator_create(const Model *model, const Backend *backend, Error *error)
{
    QuantisedEvaluator *nets = allocate_aligned(1, sizeof *nets);
    if (!nets)
        return null_because(out_of_memory(error));
    nets->evaluator =
        (Evaluator){.score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    nets->model = model;
    if (!siblings_create(&nets->siblings, &model->quantised_main, backend->kernels, error)) {
        destroy(&nets->evaluator);
        return NULL;
    }
    return &nets->evaluator;
}
