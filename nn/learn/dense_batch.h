/* A large batch passing through a net on a Device. It multiplies the zeros too, which tensor cores
 * do faster than they could skip them. */
#pragma once

#include "nn/learn/dense_net.h"

/* What a caller's kernels see of the batch. All of it is in the device's memory. */
typedef struct {
    ActiveInputs *active;
    Features *features; /* a net that has no use for them leaves them alone */
    int *rows;          /* of each example in the matrices, which are in order of phase */
    float *outputs;     /* TILE to a row */
} Examples;

static inline float *outputs_of_example(const Examples *examples, int example)
{
    return examples->outputs + (size_t)examples->rows[example] * TILE;
}

typedef struct {
    const DenseNet *net;
    int capacity, count;
    Examples examples;
    int *tallies; /* on the device: one for each phase */
    int phase_starts[MAX_PHASES + 1];
    View values[MAX_LAYERS]; /* each layer's inputs, then a 1 for its biases */
    View sums[MAX_LAYERS];
    View outputs;
} DenseBatch;

/* Free it even on failure. */
bool dense_batch_create(DenseBatch *batch, const DenseNet *net, int capacity, Error *error);
void dense_batch_free(DenseBatch *batch);

bool dense_forward(DenseBatch *batch, int count, Error *error);

/* The share of the first layer's values that are not zero, in a sample, after a forward pass. */
bool dense_density(const DenseBatch *batch, double *density, Error *error);

/* The rows of the examples that use one phase of a layer. */
View rows_in_phase(const DenseBatch *batch, View matrix, int layer, int phase);
