#include "train/shard.h"

#include "nn/dense.h"
#include "train/loss.h"

#include <assert.h>

/* Gives each example its place in order of phase, so that each phase's weights pass through the
 * cache once. */
static void place_examples(const Example **examples, int count, bool keeps_pairs, int *places)
{
    for (int i = 0; i < count; i++)
        places[i] = examples[keeps_pairs && examples[i]->is_sibling ? i - 1 : i]->features.phase;
    place_by_phase(places, count);
}

/* Adds to the stakes net's gradient, and to the derivatives by the main net's outputs. */
static double stakes_net_loss(const Net *net, const Example *example, const float *outputs,
                              float *slopes, float *gradient)
{
    double loss = 0;
    for (int i = 0; i < CUBE_SAMPLES; i++) {
        const CubeSample *sample = &example->cube_samples[i];
        if (sample->scale == 0)
            continue;
        DensePass pass;
        for (int input = 0; input < STAKES_INPUTS; input++)
            dense_inputs(&pass)[input] = (float)sample->stakes[input] / INT8_MAX;
        loss += score_cube_loss(sample, outputs, slopes, dense_forward(net, &pass));
        dense_backward(net, &pass, gradient);
    }
    return loss;
}

double main_forward(Batch *batch, const Example **examples, float sibling_weight,
                    const Net *stakes_net, float *stakes_gradient)
{
    int places[SHARD];
    place_examples(examples, SHARD, false, places);
    for (int i = 0; i < SHARD; i++)
        batch_set(batch, places[i], &examples[i]->inputs, &examples[i]->features);
    batch_forward(batch, SHARD);

    int width = batch->net->shape.outputs;
    int heads = width == ALL_OUTPUTS ? HEADS : 1;
    double loss = 0;
    float slopes[2][ALL_OUTPUTS] = {0}; /* of this example, and of the next */
    for (int i = 0; i < SHARD; i++) {
        float *outputs = batch_outputs(batch, places[i]);
        if (i + 1 < SHARD && examples[i + 1]->is_sibling)
            loss += sibling_loss(&examples[i], heads,
                                 (const float *[]){outputs, batch_outputs(batch, places[i + 1])},
                                 sibling_weight, slopes);
        loss += value_loss(examples[i], heads, outputs, slopes[0]);
        if (width >= CUBEFUL_OUTPUTS)
            loss += cube_loss(examples[i], outputs, slopes[0]);
        if (width == ALL_OUTPUTS)
            loss += stakes_net_loss(stakes_net, examples[i], outputs, slopes[0], stakes_gradient);
        memcpy(outputs, slopes[0], width * sizeof *outputs);
        memcpy(slopes[0], slopes[1], sizeof slopes[0]);
        memset(slopes[1], 0, sizeof slopes[1]);
    }
    return loss;
}

void pruner_forward(Batch *batch, const Example **examples)
{
    for (int i = 0; i < SHARD; i += 2) {
        batch_set(batch, i, &examples[i]->best, NULL);
        batch_set(batch, i + 1, &examples[i]->rival, NULL);
    }
    batch_forward(batch, SHARD);
    for (int i = 0; i < SHARD; i += 2)
        ranking_loss(examples[i], batch_outputs(batch, i), batch_outputs(batch, i + 1));
}

void draw_examples(const Replay *replay, int64_t window, Random *random, int count,
                   const Example **sorted)
{
    assert(count <= MAX_SHARDS_PER_TASK * SHARD);
    const Example *drawn[MAX_SHARDS_PER_TASK * SHARD];
    int places[MAX_SHARDS_PER_TASK * SHARD];
    replay_draw(replay, window, random, count, drawn);
    place_examples(drawn, count, true, places);
    for (int i = 0; i < count; i++)
        sorted[places[i]] = drawn[i];
}
