/* The forward passes and the losses of a shard, which is SHARD examples of a batch. Each pass
 * replaces the batch's outputs with the loss's derivatives by them, ready for backprop_run(). */
#pragma once

#include "nn/batch.h"
#include "train/recipe.h"
#include "train/replay.h"

enum { MAX_SHARDS_PER_TASK = 8 };

/* Draws `count` examples, sorted by phase, with each sibling still just after its pair. */
void draw_examples(const Replay *replay, int64_t window, Random *random, int count,
                   const Example **sorted);

/* The main net's pass, which returns the loss. If the net knows the score, it also runs the stakes
 * net both ways, and adds to that net's gradient. */
double main_forward(Batch *batch, const Example **examples, float sibling_weight,
                    const Net *stakes_net, float *stakes_gradient);

/* The pruning net's pass. An example's two plays take two places in the batch, so only every second
 * example is used. */
void pruner_forward(Batch *batch, const Example **examples);
