/* The nets in floats, a batch at a time. */
#include "eval/net/backend.h"

#include "base/common.h"
#include "eval/net/features.h"
#include "eval/net/outputs.h"

enum { BATCH = 256, LARGEST_EQUITY = INT32_MAX / SCORE_SCALE };

typedef struct {
    Evaluator evaluator;
    const Model *model;
    const Multiplier *multiplier; /* NULL until its admit() has succeeded */
    Conditions conditions;
    Batch main, pruner;
} FloatEvaluator;

static void focus(Evaluator *self, const Board *board)
{
    (void)self;
    (void)board;
}

/* The net's outputs for plays[index]. Ask for them in order, because asking for the first play of a
 * batch runs the net on the whole batch. */
static const float *outputs_of(const FloatEvaluator *nets, Batch *batch, const Play *plays,
                               int count, int index)
{
    if (index % BATCH == 0) {
        int size = MIN(count - index, BATCH);
        for (int i = 0; i < size; i++) {
            Board after = board_after(&nets->evaluator.board, &plays[index + i]);
            ActiveInputs active;
            Features features;
            encode_board(&nets->model->encoding, &after, &active);
            compute_features(&after, &features);
            batch_set(batch, i, &active, &features);
        }
        batch_forward(batch, size);
    }
    return batch_outputs(batch, index % BATCH);
}

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    FloatEvaluator *nets = (FloatEvaluator *)self;
    if (nets->model->has_no_pruner)
        return false;
    for (int i = 0; i < list->count; i++) {
        const float *parts = outputs_of(nets, &nets->pruner, list->plays, list->count, i);
        float equity = equity_at_prices(parts[PART_WINS], parts[PART_GAMMONS_WON],
                                        parts[PART_GAMMONS_LOST], prices);
        scores[i] = (int32_t)(CLAMP(equity, -LARGEST_EQUITY, LARGEST_EQUITY) * SCORE_SCALE);
    }
    return true;
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    FloatEvaluator *nets = (FloatEvaluator *)self;
    for (int i = 0; i < count; i++) {
        Board after = board_after(&self->board, &plays[i]);
        read_outputs(nets->model, nets->conditions, &after,
                     (Rows){outputs_of(nets, &nets->main, plays, count, i)}, 1, &evaluations[i]);
    }
}

static void reset(Evaluator *self, Conditions conditions)
{
    ((FloatEvaluator *)self)->conditions = conditions;
}

static void destroy(Evaluator *self)
{
    FloatEvaluator *nets = (FloatEvaluator *)self;
    if (nets->multiplier)
        nets->multiplier->dismiss();
    batch_free(&nets->main);
    batch_free(&nets->pruner);
    free(nets);
}

Evaluator *float_evaluator_create(const Model *model, const Backend *backend, Error *error)
{
    FloatEvaluator *nets = allocate(1, sizeof *nets);
    if (!nets)
        return null_because(out_of_memory(error));
    nets->evaluator = (Evaluator){
        .focus = focus, .score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    nets->model = model;
    if (!batch_create(&nets->main, &model->main, BATCH, error) ||
        !batch_create(&nets->pruner, &model->pruner, BATCH, error) ||
        (backend->multiplier && !backend->multiplier->admit(error))) {
        destroy(&nets->evaluator);
        return NULL;
    }
    if ((nets->multiplier = backend->multiplier))
        nets->main.multiply = nets->pruner.multiply = backend->multiplier->multiply;
    return &nets->evaluator;
}
