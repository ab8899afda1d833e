/* The backward pass of a batch. Like inference, it skips the activations that are zero. */
#pragma once

#include "nn/batch.h"

typedef struct {
    Batch batch;
    bool uses_blas;
    /* For each input of a layer, the examples in which it is not zero. */
    Term *uses; /* [input][uses_stride] */
    int *use_counts;
    int uses_stride;
} Backprop;

/* With BLAS, narrow layers are multiplied whole: faster, but the last bits then depend on the
 * machine. Free it even on failure. */
bool backprop_create(Backprop *backprop, const Net *net, int capacity, bool uses_blas,
                     Error *error);
void backprop_free(Backprop *backprop);

/* Adds to `gradient`, once the caller has replaced each of the batch's outputs with the loss's
 * derivative by it. The loss also counts `sparsity` times every activation, which makes inference
 * faster, and a penalty on sums too large for 16 bits. It overwrites the values and sums. */
void backprop_run(Backprop *backprop, float sparsity, float *gradient);
