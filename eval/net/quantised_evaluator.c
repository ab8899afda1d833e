/* The nets in 16 bits. The first layer's sums are found once for the focus, and each play only
 * swaps the few rows of the checkers that it moves. */
#include "eval/net/backend.h"

#include "base/common.h"
#include "eval/net/accumulator.h"
#include "eval/net/features.h"
#include "eval/net/outputs.h"
#include "nn/siblings.h"

enum { MIXED_SCALE = SCORE_SCALE / FIRST_SUM_SCALE };

typedef struct {
    Evaluator evaluator;
    const Model *model;
    const Kernels *kernels;
    Conditions conditions;
    Accumulator main, pruner;
    Siblings siblings;

    /* The pruning net's output weights, by part and unit, and then mixed into one output. */
    float parts[EQUITY_PARTS][MAX_WIDTH];
    _Alignas(CACHE_LINE) int16_t mixed[MAX_WIDTH];
    GammonPrices mixed_prices;
    _Alignas(CACHE_LINE) int16_t path[(MAX_CHANGES + 1) * MAX_WIDTH];
    bool is_path_rooted; /* its first row is the focus's sums */
    PlayTree tree;
    int32_t branch_scores[MAX_BRANCHES];
} QuantisedEvaluator;

static void focus(Evaluator *self, const Board *board)
{
    (void)board;
    ((QuantisedEvaluator *)self)->is_path_rooted = false;
}

static const int16_t *sums_at_focus(const QuantisedEvaluator *nets, const Quantised *net,
                                    Accumulator *accumulator)
{
    return accumulate(accumulator, nets->kernels, &net->layers[0], &nets->model->encoding,
                      &nets->evaluator.board);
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
    if (!nets->is_path_rooted)
        memcpy(nets->path, sums_at_focus(nets, net, &nets->pruner),
               net->layers[0].width * sizeof *nets->path);
    nets->is_path_rooted = true;

    PlayTree *tree = &nets->tree;
    encode_plays(&nets->model->encoding, &self->board, list, tree);
    nets->kernels->score_tree(&net->layers[0], nets->path, nets->mixed, tree->branches, tree->count,
                              nets->branch_scores);
    for (int i = 0; i < list->count; i++)
        scores[i] = nets->branch_scores[tree->ends[i]];
    return true;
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
    siblings_forward(siblings, sums_at_focus(nets, siblings->net, &nets->main), count);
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
    const Net *pruner = &nets->model->pruner;
    const float *weights = pruner->weights + pruner->layers[1].offset;
    for (int unit = 0; unit < pruner->layers[1].inputs; unit++)
        for (int part = 0; part < EQUITY_PARTS; part++)
            nets->parts[part][unit] = *weights++;
    nets->conditions = conditions;
    nets->is_path_rooted = false;
    accumulator_forget(&nets->main);
    accumulator_forget(&nets->pruner);
    mix_parts(nets, MONEY_PRICES);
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
    nets->evaluator = (Evaluator){
        .focus = focus, .score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    nets->model = model;
    nets->kernels = backend->kernels;
    if (!siblings_create(&nets->siblings, &model->quantised_main, nets->kernels, error)) {
        destroy(&nets->evaluator);
        return NULL;
    }
    return &nets->evaluator;
}
