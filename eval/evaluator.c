#include "eval/evaluator.h"

#include "base/common.h"
#include "eval/bearoff.h"
#include "eval/features.h"

enum { CACHE_ENTRIES = 1 << 12 };
enum { HEAD_SCALE = 4096, SCORE_SCALE = HEAD_SCALE * FIRST_SUM_SCALE };

typedef struct {
    uint64_t key;
    Appraisal appraisal;
} CacheEntry;

struct Evaluator {
    _Alignas(CACHE_LINE) int16_t main_sums[MAX_WIDTH]; /* the focus's first layers */
    int16_t pruner_sums[MAX_WIDTH];
    int16_t head[MAX_WIDTH]; /* the pruner's outputs, mixed at the prices */
    CacheEntry cache[CACHE_ENTRIES];
    Board focus;
    ActiveInputs focus_inputs;
    bool has_main_sums, has_pruner_sums;

    const Model *model;
    const Kernels *kernels;
    Triple triple;
    bool use_tables;
    GammonPrices prices;
    uint64_t cache_salt;

    FloatNets *float_nets; /* in place of the kernels, or NULL */
    Change changes[MAX_PLAYS];
    int32_t scores[MAX_PLAYS];
};

static float at_prices(const float parts[EQUITY_PARTS], GammonPrices prices)
{
    return parts[PART_WINS] + prices.won * parts[PART_GAMMONS_WON] -
           prices.lost * parts[PART_GAMMONS_LOST];
}

static void mix_head(Evaluator *evaluator)
{
    const Net *pruner = &evaluator->model->pruner;
    const float *parts = pruner->weights + pruner->layers[1].offset;
    for (int unit = 0; unit < pruner->layers[1].inputs; unit++, parts += EQUITY_PARTS) {
        float weight = at_prices(parts, evaluator->prices) * HEAD_SCALE;
        evaluator->head[unit] = (int16_t)CLAMP(weight, -INT16_MAX, INT16_MAX);
    }
}

Evaluator *evaluator_create(const Model *model, Backend backend, Error *error)
{
    Evaluator *evaluator = allocate(1, sizeof *evaluator);
    if (!evaluator) {
        out_of_memory(error);
        return NULL;
    }
    evaluator->model = model;
    evaluator->kernels = backend.kernels;
    evaluator->triple = model->notes.rules.triple;
    evaluator->use_tables = true;
    evaluator->prices = (GammonPrices){1, 1};
    evaluator_forget(evaluator);
    if ((!backend.multiply && !model->needs_floats) ||
        (evaluator->float_nets = float_nets_create(model, backend.multiply, error)))
        return evaluator;
    evaluator_destroy(evaluator);
    return NULL;
}

void evaluator_destroy(Evaluator *evaluator)
{
    if (evaluator)
        float_nets_destroy(evaluator->float_nets);
    free(evaluator);
}

void evaluator_forget(Evaluator *evaluator)
{
    evaluator->cache_salt += 0x9e3779b97f4a7c15;
    mix_head(evaluator);
}

void evaluator_set_rules(Evaluator *evaluator, Triple triple, bool use_tables)
{
    if (triple != evaluator->triple || use_tables != evaluator->use_tables)
        evaluator_forget(evaluator);
    evaluator->triple = triple;
    evaluator->use_tables = use_tables;
}

void evaluator_set_prices(Evaluator *evaluator, GammonPrices prices)
{
    if (prices.won == evaluator->prices.won && prices.lost == evaluator->prices.lost)
        return;
    evaluator->prices = prices;
    mix_head(evaluator);
}

void evaluator_focus(Evaluator *evaluator, const Board *board)
{
    evaluator->focus = *board;
    evaluator->has_main_sums = evaluator->has_pruner_sums = false;
    encode_board(&evaluator->model->encoding, board, &evaluator->focus_inputs);
}

static const int16_t *focus_sums(Evaluator *evaluator, const Quantised *net, int16_t *sums,
                                 bool *is_known)
{
    if (!*is_known)
        evaluator->kernels->sum_rows(&net->layers[0], evaluator->focus_inputs.rows, ACTIVE_INPUTS,
                                     sums);
    *is_known = true;
    return sums;
}

/* Runs the batch that starts at `first`. */
static const float *run_floats(const Evaluator *evaluator, const Net *net, const Play *plays,
                               int first, int count)
{
    return float_nets_run(evaluator->float_nets, net, &evaluator->focus, plays + first,
                          MIN(count - first, FLOAT_BATCH));
}

static void score_plays(Evaluator *evaluator, const PlayList *list)
{
    const Model *model = evaluator->model;
    if (!evaluator->float_nets) {
        const Quantised *net = &model->quantised_pruner;
        const int16_t *parent =
            focus_sums(evaluator, net, evaluator->pruner_sums, &evaluator->has_pruner_sums);
        for (int i = 0; i < list->count; i++)
            encode_play(&model->encoding, &evaluator->focus, &list->plays[i],
                        &evaluator->changes[i]);
        evaluator->kernels->score_changes(&net->layers[0], parent, evaluator->head,
                                          evaluator->changes, list->count, evaluator->scores);
        return;
    }
    const float *parts = NULL;
    for (int i = 0; i < list->count; i++) {
        parts = i % FLOAT_BATCH
                    ? parts + LANES
                    : run_floats(evaluator, &model->pruner, list->plays, i, list->count);
        float score = at_prices(parts, evaluator->prices);
        evaluator->scores[i] = (int32_t)(CLAMP(score, -500, 500) * SCORE_SCALE);
    }
}

int shortlist_plays(Evaluator *evaluator, const PlayList *list, Filter filter, Play *chosen)
{
    bool tables_decide = evaluator->use_tables && is_bearoff(&evaluator->focus);
    if (list->count == 1 || tables_decide || filter.count >= MAX_PLAYS) {
        memcpy(chosen, list->plays, list->count * sizeof *chosen);
        return list->count;
    }
    score_plays(evaluator, list);
    if (!has_contact(&evaluator->focus))
        filter.count *= 3; /* in a race the gaps are too fine for the pruning net */

    /* The low bits of a score make room for its index, so one maximum finds both. */
    enum { INDEX_MASK = 4095 };
    int32_t *scores = evaluator->scores;
    int32_t best = INT32_MIN;
    for (int i = 0; i < list->count; i++) {
        scores[i] = (scores[i] & ~INDEX_MASK) | i;
        best = MAX(best, scores[i]);
    }
    int64_t cutoff = best - (int64_t)(filter.margin * SCORE_SCALE);
    int close = 0;
    for (int i = 0; i < list->count; i++) {
        scores[close] = scores[i];
        close += scores[i] >= cutoff;
    }
    int count = MIN(close, filter.count);
    for (int kept = 0; kept < count; kept++) {
        for (int i = kept + 1; count < close && i < close; i++) {
            int32_t higher = MAX(scores[kept], scores[i]);
            scores[i] = MIN(scores[kept], scores[i]);
            scores[kept] = higher;
        }
        chosen[kept] = list->plays[scores[kept] & INDEX_MASK];
    }
    return count;
}

static Outcome outcome_of_logits(const Evaluator *evaluator, const Board *after,
                                 const float *logits)
{
    Triple known = evaluator->model->notes.rules.triple;
    Outcome outcome = outcome_softmax(logits, possible_results(after, known));
    if (evaluator->triple == known)
        return outcome;
    for (int triple = WIN_BACKGAMMON; triple < RESULTS; triple += WIN_SIZES) {
        if (evaluator->triple == TRIPLE_OFF) {
            outcome.chance[triple - 1] += outcome.chance[triple];
            outcome.chance[triple] = 0;
        }
    }
    return outcome_normalised(outcome, possible_results(after, evaluator->triple));
}

static Appraisal appraise(const Evaluator *evaluator, const Board *after, const float *outputs)
{
    Appraisal appraisal = {outcome_of_logits(evaluator, after, outputs)};
    if (evaluator->model->main.shape.outputs == RESULTS)
        return appraisal;
    float scale = correction_scale(appraisal.outcome);
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        appraisal.corrections.with[cube] = scale * outputs[RESULTS + cube];
    return appraisal;
}

static bool is_known_exactly(const Evaluator *evaluator, const Board *after, Appraisal *appraisal)
{
    if (is_finished(after)) {
        ResultSet result = possible_results(after, evaluator->triple);
        *appraisal = (Appraisal){outcome_normalised((Outcome){{0}}, result)};
        return true;
    }
    if (!evaluator->use_tables || !is_bearoff(after))
        return false;
    Board next = board_flipped(after);
    *appraisal = (Appraisal){outcome_flipped(bearoff_outcome(&next))};
    return true;
}

static Appraisal run_main_net(Evaluator *evaluator, const Play *play, const Board *after)
{
    const Quantised *net = &evaluator->model->quantised_main;
    _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];
    Features features;
    float outputs[RESULTS + MONEY_CUBES];
    Change change;

    compute_features(after, &features);
    encode_play(&evaluator->model->encoding, &evaluator->focus, play, &change);
    const int16_t *parent =
        focus_sums(evaluator, net, evaluator->main_sums, &evaluator->has_main_sums);
    evaluator->kernels->change_rows(&net->layers[0], parent, &change, sums);
    quantised_finish(net, evaluator->kernels, sums, &features, outputs);
    return appraise(evaluator, after, outputs);
}

static void evaluate_in_floats(Evaluator *evaluator, const Play *plays, int count,
                               Appraisal *appraisals)
{
    const Net *net = &evaluator->model->main;
    const float *outputs = NULL;
    for (int i = 0; i < count; i++) {
        outputs = i % FLOAT_BATCH ? outputs + LANES : run_floats(evaluator, net, plays, i, count);
        Board after = board_after(&evaluator->focus, &plays[i]);
        if (!is_known_exactly(evaluator, &after, &appraisals[i]))
            appraisals[i] = appraise(evaluator, &after, outputs);
    }
}

void evaluate_plays(Evaluator *evaluator, const Play *plays, int count, Appraisal *appraisals)
{
    if (evaluator->float_nets) {
        evaluate_in_floats(evaluator, plays, count, appraisals);
        return;
    }
    for (int i = 0; i < count; i++) {
        Board after = board_after(&evaluator->focus, &plays[i]);
        if (is_known_exactly(evaluator, &after, &appraisals[i]))
            continue;
        uint64_t key = board_hash(&after) ^ evaluator->cache_salt;
        CacheEntry *entry = &evaluator->cache[key % CACHE_ENTRIES];
        if (entry->key != key)
            *entry = (CacheEntry){key, run_main_net(evaluator, &plays[i], &after)};
        appraisals[i] = entry->appraisal;
    }
}

Appraisal evaluate_position(Evaluator *evaluator, const Board *board)
{
    Board after = board_flipped(board);
    Appraisal appraisal;
    evaluator_focus(evaluator, &after);
    evaluate_plays(evaluator, &(Play){0}, 1, &appraisal);
    return appraisal_flipped(appraisal);
}
