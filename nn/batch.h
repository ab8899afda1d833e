/* A batch of examples passing through a net in floats. For each example, with W[l] the weights of
 * layer l in the example's phase:
 *
 *     sums[0]   = biases + Σ W[0][input], over the active inputs
 *     values[l] = clipped(sums[l − 1])
 *     sums[l]   = values[l] × W[l]
 *
 * A gated first layer passes on the product of its two clipped halves. values[1] also holds the
 * features, and sums[1] also gets the active patterns' rows. A residual layer's sums also get
 * sums[l − 1]. The last layer's sums are the outputs. */
#pragma once

#include "nn/kernels.h"

typedef struct Batch Batch;

/* Adds a later layer's values, times its weights, to its sums, for some examples of one phase. */
typedef void Multiply(Batch *batch, int layer, int first, int end);

/* Each thread that multiplies must first be admitted, and is dismissed when it is done. */
typedef struct {
    bool (*admit)(Error *error);
    void (*dismiss)(void);
    Multiply *multiply;
} Multiplier;

/* Only the programs link BLAS. In the library this is NULL. */
extern const Multiplier *const BLAS;

/* Each example's values and sums are padded to a multiple of LANES. */
struct Batch {
    const Net *net;
    const Kernels *kernels;
    Multiply *multiply;
    int count;
    ActiveInputs *active;
    Features *features;
    float *values[MAX_LAYERS]; /* [layer][example][inputs + 1]; the last is the biases' 1 */
    float *sums[MAX_LAYERS];   /* [layer][example][width] */
    Term *terms;               /* scratch space for one example */
    float *strip; /* [inputs + 1][LANES]: some first-layer weights, few enough for the L1 cache */
};

Multiply multiply_sparsely;

/* It starts with the `multiply` that skips zeros. Free it even on failure. */
bool batch_create(Batch *batch, const Net *net, int capacity, Error *error);
void batch_free(Batch *batch);

/* `features` may be NULL for a net that has none. Examples run fastest in order of phase. */
void batch_set(Batch *batch, int example, const ActiveInputs *active, const Features *features);
void batch_forward(Batch *batch, int count);

/* Replaces each example's phase with its place in order of phase. Equal ones keep their order. */
void place_by_phase(int *phases, int count);

/* The share of a hidden layer's values that are not zero, after a forward pass. */
float batch_density(const Batch *batch, int hidden_layer);

/* The first example after `first` that uses another phase's weights, or the count. */
int end_of_phase(const Batch *batch, int layer, int first);

/* Copies LANES columns, or all if there are fewer. */
void copy_strip(Rows from, int rows, float *to, int to_stride);

static inline int values_stride(const Batch *batch, int layer)
{
    return padded(batch->net->layers[layer].inputs + 1);
}

static inline int sums_stride(const Batch *batch, int layer)
{
    return padded(batch->net->layers[layer].width);
}

static inline float *values_of(const Batch *batch, int layer, int example)
{
    return batch->values[layer] + (size_t)example * values_stride(batch, layer);
}

static inline float *sums_of(const Batch *batch, int layer, int example)
{
    return batch->sums[layer] + (size_t)example * sums_stride(batch, layer);
}

static inline float *batch_outputs(const Batch *batch, int example)
{
    return sums_of(batch, batch->net->depth - 1, example);
}

static inline float clipped(float sum, float limit)
{
    float positive = sum > 0 ? sum : 0;
    return positive < limit ? positive : limit;
}
