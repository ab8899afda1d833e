/* The nets in 16 bits. As in NNUE, the first layer's sums are found once for the focus, and each
 * play only swaps the few rows of the checkers that it moves. */
#include "eval/net/backend.h"

#include "base/common.h"
#include "eval/net/features.h"
#include "eval/net/outputs.h"

enum { MIXED_SCALE = SCORE_SCALE / FIRST_SUM_SCALE };

/* A net's first layer at the focus, once it has been needed. */
typedef struct {
    _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];
    bool is_known;
} Accumulator;

typedef struct {
    Evaluator evaluator;
    const Model *model;
    const Kernels *kernels;
    Conditions conditions;
    ActiveInputs inputs;
    Accumulator main, pruner;
    /* The pruning net's output weights, by part and unit, and then mixed into one output. */
    float parts[EQUITY_PARTS][MAX_WIDTH];
    _Alignas(CACHE_LINE) int16_t mixed[MAX_WIDTH];
    GammonPrices mixed_prices;
    Change changes[MAX_PLAYS];
} QuantisedEvaluator;

static void focus(Evaluator *self, const Board *board)
{
    QuantisedEvaluator *nets = (QuantisedEvaluator *)self;
    nets->main.is_known = nets->pruner.is_known = false;
    encode_board(&nets->model->encoding, board, &nets->inputs);
}

static const int16_t *parent_sums(const QuantisedEvaluator *nets, const Quantised *net,
                                  Accumulator *accumulator)
{
    if (!accumulator->is_known)
        nets->kernels->sum_rows(&net->layers[0], nets->inputs.rows, ACTIVE_INPUTS,
                                accumulator->sums);
    accumulator->is_known = true;
    return accumulator->sums;
}

/* The pruning net's last layer is linear, so its three outputs can be folded into one:
 * mixed[unit] = wins[unit] + price won × gammons won[unit] − price lost × gammons lost[unit]. */
static void mix_parts(QuantisedEvaluator *nets, GammonPrices prices)
{
    int units = nets->model->pruner.layers[1].inputs;
    for (int unit = 0; unit < units; unit++) {
        float weight =
            equity_at_prices(nets->parts[PART_WINS][unit], nets->parts[PART_GAMMONS_WON][unit],
                             nets->parts[PART_GAMMONS_LOST][unit], prices) *
            MIXED_SCALE;
        nets->mixed[unit] = (int16_t)CLAMP(weight, -INT16_MAX, INT16_MAX);
    }
    nets->mixed_prices = prices;
}

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    QuantisedEvaluator *nets = (QuantisedEvaluator *)self;
    const Quantised *net = &nets->model->quantised_pruner;
    if (nets->model->has_no_pruner)
        return false;
    if (prices.won != nets->mixed_prices.won || prices.lost != nets->mixed_prices.lost)
        mix_parts(nets, prices);
    for (int i = 0; i < list->count; i++)
        encode_play(&nets->model->encoding, &self->board, &list->plays[i], &nets->changes[i]);
    nets->kernels->score_changes(&net->layers[0], parent_sums(nets, net, &nets->pruner),
                                 nets->mixed, nets->changes, list->count, scores);
    return true;
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    QuantisedEvaluator *nets = (QuantisedEvaluator *)self;
    const Quantised *net = &nets->model->quantised_main;
    const int16_t *parent = parent_sums(nets, net, &nets->main);
    bool has_patterns = nets->model->main.shape.patterns > 0;
    for (int i = 0; i < count; i++) {
        _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];
        float outputs[ALL_OUTPUTS];
        Features features;
        Change change;
        Board after = board_after(&self->board, &plays[i]);
        (has_patterns ? compute_features : compute_plain_features)(&after, &features);
        encode_play(&nets->model->encoding, &self->board, &plays[i], &change);
        nets->kernels->change_rows(&net->layers[0], parent, &change, sums);
        quantised_finish(net, nets->kernels, sums, &features, outputs);
        read_outputs(nets->model, nets->conditions, &after, outputs, &evaluations[i]);
    }
}

static void reset(Evaluator *self, Conditions conditions)
{
    QuantisedEvaluator *nets = (QuantisedEvaluator *)self;
    const Net *pruner = &nets->model->pruner;
    const float *weights = pruner->weights + pruner->layers[1].offset;
    for (int unit = 0; unit < pruner->layers[1].inputs; unit++)
        for (int part = 0; part < EQUITY_PARTS; part++)
            nets->parts[part][unit] = *weights++;
    nets->conditions = conditions;
    mix_parts(nets, MONEY_PRICES);
}

static void destroy(Evaluator *self)
{
    free_aligned(self);
}

Evaluator *quantised_evaluator_create(const Model *model, const Backend *backend, Error *error)
{
    QuantisedEvaluator *nets = allocate_aligned(1, sizeof *nets);
    if (!nets)
        return null_because(out_of_memory(error));
    nets->evaluator = (Evaluator){
        .focus = focus, .score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    nets->model = model;
    nets->kernels = backend->kernels;
    return &nets->evaluator;
}
