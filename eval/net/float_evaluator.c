/* The main net in floats, a batch at a time. */
#include "eval/net/backend.h"

#include "base/common.h"
#include "eval/net/features.h"
#include "eval/net/outputs.h"
#include "eval/net/pruner.h"

typedef struct {
    Evaluator evaluator;
    const Model *model;
    const Multiplier *multiplier; /* NULL until its admit() has succeeded */
    Conditions conditions;
    Batch batch;
    float outputs[MAX_SIBLINGS][MAX_OUTPUTS];
    Pruner pruner;
} FloatEvaluator;

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    return pruner_score(&((FloatEvaluator *)self)->pruner, &self->board, list, prices, scores);
}

static void evaluate_some(FloatEvaluator *nets, const Play *plays, int count,
                          Evaluation *evaluations)
{
    const Model *model = nets->model;
    Board after[MAX_SIBLINGS];
    Features features[MAX_SIBLINGS];
    int places[MAX_SIBLINGS];
    for (int i = 0; i < count; i++) {
        after[i] = board_after(&nets->evaluator.board, &plays[i]);
        compute_features(&after[i], &features[i]);
        places[i] = features[i].phase;
    }
    place_by_phase(places, count);
    for (int i = 0; i < count; i++) {
        ActiveInputs active;
        encode_board(&model->encoding, &after[i], &active);
        batch_set(&nets->batch, places[i], &active, &features[i]);
    }
    batch_forward(&nets->batch, count);
    for (int i = 0; i < count; i++)
        memcpy(nets->outputs[i], batch_outputs(&nets->batch, places[i]),
               model->main.shape.outputs * sizeof(float));
    read_outputs(model, nets->conditions, after,
                 (Rows){.data = nets->outputs[0], .stride = MAX_OUTPUTS}, count, evaluations);
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    for (int first = 0; first < count; first += MAX_SIBLINGS)
        evaluate_some((FloatEvaluator *)self, plays + first, MIN(count - first, MAX_SIBLINGS),
                      evaluations + first);
}

static void reset(Evaluator *self, Conditions conditions)
{
    FloatEvaluator *nets = (FloatEvaluator *)self;
    nets->conditions = conditions;
    pruner_reset(&nets->pruner, nets->model, nets->batch.kernels);
}

static void destroy(Evaluator *self)
{
    FloatEvaluator *nets = (FloatEvaluator *)self;
    if (nets->multiplier)
        nets->multiplier->dismiss();
    batch_free(&nets->batch);
    free_aligned(nets);
}

Evaluator *float_evaluator_create(const Model *model, const Backend *backend, Error *error)
{
    FloatEvaluator *nets = allocate_aligned(1, sizeof *nets);
    if (!nets)
        return null_because(out_of_memory(error));
    nets->evaluator =
        (Evaluator){.score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    nets->model = model;
    if (!batch_create(&nets->batch, &model->main, MAX_SIBLINGS, error) ||
        (backend->multiplier && !backend->multiplier->admit(error))) {
        destroy(&nets->evaluator);
        return NULL;
    }
    if ((nets->multiplier = backend->multiplier))
        nets->batch.multiply = backend->multiplier->multiply;
    return &nets->evaluator;
}
