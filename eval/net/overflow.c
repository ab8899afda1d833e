#include "eval/net/overflow.h"

#include "base/common.h"
#include "eval/chances.h"
#include "eval/net/features.h"
#include "nn/batch.h"
#include "nn/siblings.h"

#include <math.h>

enum { PROBES = 1024, TALLEST_STACK = 6 };
/* Gaps in equity between 16 bits and floats. Rounding alone makes a slight one on a rare probe, so
 * it takes many of those, or one gross one, to show an overflow. */
static const float SLIGHT_GAP = 0.02F, GROSS_GAP = 0.06F;
enum { MOST_SLIGHT_GAPS = 4 };
/* In 16 bits, sums saturate at ±16. One that is far past that may do no harm in the probes, but
 * will in a rarer position. */
static const float LARGEST_SAFE_SUM = 32;

/* Stacks of any height on any free point, which drive sums further than real games do. */
static void place_stacks(Board *board, Random *random)
{
    int tallest = 1 + random_below(random, TALLEST_STACK);
    int left = CHECKERS - (random_below(random, 4) == 0 ? random_below(random, CHECKERS) : 0);
    board->own.at[OFF] = (uint8_t)(CHECKERS - left);
    while (left > 0) {
        int place = 1 + random_below(random, BAR);
        int height = 1 + random_below(random, MIN(tallest, left));
        if (place < BAR && board->opp.at[opposite(place)] > 0)
            continue;
        board->own.at[place] += height;
        left -= height;
    }
}

static Board probe_board(Random *random)
{
    Board board = {0};
    place_stacks(&board, random);
    board = board_flipped(&board);
    place_stacks(&board, random);
    return board;
}

static float equity_of(const Model *model, const Board *after, const float *logits)
{
    return money_equity(
        chances_softmax(logits, possible_results(after, model->notes.rules.triple)));
}

static bool has_unsafe_sum(const Batch *batch)
{
    for (int layer = 1; layer < batch->net->depth; layer++)
        for (int unit = 0; unit < batch->net->layers[layer].width; unit++)
            if (fabsf(sums_of(batch, layer, 0)[unit]) > LARGEST_SAFE_SUM)
                return true;
    return false;
}

static float gap_to_floats(const Model *model, Batch *batch, Siblings *alone, const Board *after)
{
    ActiveInputs active;
    Features features;
    encode_board(&model->encoding, after, &active);
    compute_features(after, &features);
    batch_set(batch, 0, &active, &features);
    batch_forward(batch, 1);

    _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];
    batch->kernels->sum_rows(&model->quantised_main.layers[0], active.rows, ACTIVE_INPUTS, sums);
    alone->features[0] = features;
    siblings_forward(alone, sums, 1);
    return fabsf(equity_of(model, after, alone->outputs[0]) -
                 equity_of(model, after, batch_outputs(batch, 0)));
}

bool check_for_overflow(Model *model, Error *error)
{
    FREED_BY(batch_free) Batch batch;
    FREED_BY(siblings_free) Siblings alone = {0};
    Random random = random_stream(0, 0);
    bool ok = batch_create(&batch, &model->main, 1, error) &&
              siblings_create(&alone, &model->quantised_main, batch.kernels, error);
    model->needs_floats = false;
    int slight_gaps = 0;
    for (int i = 0; ok && i < PROBES && !model->needs_floats; i++) {
        Board after = probe_board(&random);
        float gap = gap_to_floats(model, &batch, &alone, &after);
        slight_gaps += gap > SLIGHT_GAP;
        model->needs_floats =
            gap > GROSS_GAP || slight_gaps > MOST_SLIGHT_GAPS || has_unsafe_sum(&batch);
    }
    return ok;
}
