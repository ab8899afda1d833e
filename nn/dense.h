/* One example passing through a small net whose inputs are real numbers, in floats. The net has
 * plain rectified layers: no gates, features, patterns or phases. */
#pragma once

#include "nn/net.h"

enum { MAX_DENSE_WIDTH = 64, MAX_DENSE_DEPTH = 3 };

typedef struct {
    /* values[i] are layer i's inputs, and the last are the outputs. There is room after each for
     * the 1 that multiplies the biases. */
    float values[MAX_DENSE_DEPTH + 1][MAX_DENSE_WIDTH + LANES];
} DensePass;

static inline float *dense_inputs(DensePass *pass)
{
    return pass->values[0];
}

/* Returns the outputs, which are in the pass. */
float *dense_forward(const Net *net, DensePass *pass);

/* Adds to `gradient`, once the caller has replaced each output with the loss's derivative by it. */
void dense_backward(const Net *net, DensePass *pass, float *gradient);

/* The outputs start at zero. */
void dense_randomise(Net *net, Random *random);
