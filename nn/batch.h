/* A batch of examples passing through a net in floats, forwards and backwards, by BLAS. */
#pragma once

#include "nn/kernels.h"

typedef struct {
    const Net *net;
    const Kernels *kernels;
    int count;
    ActiveInputs *active;
    float *values[MAX_LAYERS]; /* each later layer's inputs, then a 1 for its biases */
    float *sums[MAX_LAYERS];   /* going backwards, the loss's derivatives replace them */
    float *deltas;
    float *strip; /* a few units of the first layer, small enough for the nearest cache */
} Batch;

bool batch_create(Batch *batch, const Net *net, int capacity, Error *error);
void batch_free(Batch *batch);

/* `features` count in 1/VALUE_SCALE, as they do for a quantised net. */
void batch_set(Batch *batch, int example, const ActiveInputs *active, const int16_t *features);
void batch_forward(Batch *batch, int count);
float *batch_outputs(const Batch *batch, int example);

/* Adds to `gradient`, once the caller has replaced each output with the loss's derivative by it.
 * The loss also counts `sparsity` times every activation, which makes inference faster. */
void batch_backward(Batch *batch, float sparsity, float *gradient);

/* The share of a hidden layer's values that are not zero, after a forward pass. */
float batch_density(const Batch *batch, int hidden_layer);
