/* A net in 16-bit fixed point, for inference.
 *
 * Sums stay in 16 bits too, so a vector does twice the work of floats and every zero activation
 * can be skipped. The first layer's sums count in 1/1024: its 31 rows of at most 1 cannot
 * overflow, so updating a parent's sums is exact. Later sums count in 1/2048, and saturate. */
#pragma once

#include "nn/kernels.h"

enum { FIRST_SUM_SCALE = 1024, SUM_SCALE = 2048 };

typedef struct {
    Shape shape;
    int depth;
    Matrix layers[MAX_LAYERS];      /* as the net's, but padded with zeros to multiples of LANES */
    size_t phase_sizes[MAX_LAYERS]; /* 0 where one set of weights serves every phase */
    void *block; /* holds every array, at places that follow from the shape alone */
    size_t size;
} Quantised;

/* Places the arrays in a block that starts a cache line. With NULL, it only finds the size. */
void quantised_lay_out(Quantised *quantised, const Net *net, void *block);

bool quantised_create(Quantised *quantised, const Net *net, Error *error);
void quantised_update(Quantised *quantised, const Net *net);
void quantised_free(Quantised *quantised);

/* A gated layer's halves are padded one by one, and the features come after its padding. */
static inline int padded_values(const Shape *shape)
{
    return padded(values_passed_on(shape, 0));
}

static inline Matrix matrix_in_phase(const Quantised *net, int layer, int phase)
{
    Matrix matrix = net->layers[layer];
    matrix.weights += net->phase_sizes[layer] * phase;
    return matrix;
}
