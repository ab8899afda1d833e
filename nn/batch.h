/* A batch of examples passing through a net in floats. */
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

/* In the programs. The library leaves BLAS out, and has NULL here. */
extern const Multiplier *const BLAS;

/* Each example's values and sums are padded to a multiple of LANES. */
struct Batch {
    const Net *net;
    const Kernels *kernels;
    Multiply *multiply;
    int count;
    ActiveInputs *active;
    Features *features;
    float *values[MAX_LAYERS]; /* each later layer's inputs, then a 1 for its biases */
    float *sums[MAX_LAYERS];
    Term *terms;  /* scratch space for one example */
    float *strip; /* LANES units of the first layer, few enough for the nearest cache */
};

Multiply multiply_sparsely;

/* It starts with the `multiply` that skips zeros. Free it even on failure. */
bool batch_create(Batch *batch, const Net *net, int capacity, Error *error);
void batch_free(Batch *batch);

/* `features` may be NULL for a net that has none. Examples run fastest in order of phase. */
void batch_set(Batch *batch, int example, const ActiveInputs *active, const Features *features);
void batch_forward(Batch *batch, int count);

/* The share of a hidden layer's values that are not zero, after a forward pass. */
float batch_density(const Batch *batch, int hidden_layer);

/* Where the run of examples that share the weights of the one at `first` ends. */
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
