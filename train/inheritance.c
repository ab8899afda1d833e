#include "train/inheritance.h"

#include "base/common.h"
#include "nn/dense.h"
#include "nn/learn/growth.h"

/* Under TRIPLE_ANYWHERE, about three gammons in four are triples: these are ln ¼ and ln ¾. */
static const float STAYS_GAMMON = -1.4F, BECOMES_TRIPLE = -0.3F;
static const float TRAIT_SPREAD = 0.3F;

/* `row` has one hidden unit's weights for every output, or the biases. */
static void start_heads(float *row, bool is_bias)
{
    for (Head head = HEAD_MONEY + 1; head < HEADS; head++)
        memcpy(row + first_logit(head), row, RESULTS * sizeof *row);
    float *anywhere = row + first_logit(HEAD_ANYWHERE);
    for (int gammon = WIN_GAMMON; gammon < RESULTS; gammon += WIN_SIZES) {
        anywhere[gammon] = row[gammon] + (is_bias ? STAYS_GAMMON : 0);
        anywhere[gammon + 1] = row[gammon] + (is_bias ? BECOMES_TRIPLE : 0);
    }
}

/* The log odds of winning and of each side's gammons, and the corrections for money. */
enum { KNOWN_TRAITS = 3 + MONEY_CUBES };

static void start_traits(float *row, float mixtures[TRAITS][KNOWN_TRAITS])
{
    float known[KNOWN_TRAITS] = {row[WIN_SINGLE] - row[LOSE_SINGLE],
                                 row[WIN_GAMMON] - row[WIN_SINGLE],
                                 row[LOSE_GAMMON] - row[LOSE_SINGLE]};
    memcpy(known + KNOWN_TRAITS - MONEY_CUBES, row + FIRST_CORRECTION, MONEY_CUBES * sizeof *row);
    for (int trait = 0; trait < TRAITS; trait++)
        for (int i = 0; i < KNOWN_TRAITS; i++)
            row[FIRST_TRAIT + trait] += mixtures[trait][i] * known[i];
}

/* For a main net that has grown from one that did not know the score. Each head starts as the
 * money head, and each trait as a random mixture of what the net already says. */
static void start_score_outputs(Net *net, Random *random)
{
    float mixtures[TRAITS][KNOWN_TRAITS];
    for (int trait = 0; trait < TRAITS; trait++)
        for (int i = 0; i < KNOWN_TRAITS; i++)
            mixtures[trait][i] = TRAIT_SPREAD * random_normal(random);

    const Layer *layer = &net->layers[net->depth - 1];
    for (int phase = 0; phase < layer->phases; phase++) {
        float *row = net->weights + phase_offset(layer, phase);
        for (int input = 0; input <= layer->inputs; input++, row += layer->width) {
            start_heads(row, input == layer->inputs);
            start_traits(row, mixtures);
            for (int output = 0; output < layer->width; output++)
                row[output] = CLAMP(row[output], -layer->limit, layer->limit);
        }
    }
}

/* Returns whether it grew. */
static bool grow_or_randomise(Net *net, const Net *parent, Random *random)
{
    net_randomise(net, random);
    bool grows = parent && can_grow_into(&parent->shape, &net->shape);
    if (grows)
        net_inherit(net, parent);
    return grows;
}

void inherit_or_randomise(Model *model, const Model *parent, Random *random)
{
    bool grows = grow_or_randomise(&model->main, parent ? &parent->main : NULL, random);
    grow_or_randomise(&model->pruner, parent ? &parent->pruner : NULL, random);
    if (knows_score(model) && grows && knows_score(parent)) {
        net_copy_weights(&model->stakes_net, &parent->stakes_net);
    } else if (knows_score(model)) {
        dense_randomise(&model->stakes_net, random);
        if (grows)
            start_score_outputs(&model->main, random);
    }
    model_requantise(model);
}
