/* Positions that differ little from one parent, passing together through a net in 16 bits. Each
 * gets the same outputs as it would alone. */
#pragma once

#include "nn/quantised.h"

typedef struct {
    const Quantised *net;
    const Kernels *kernels;

    /* The caller fills these in, */
    Change changes[MAX_SIBLINGS];
    Features features[MAX_SIBLINGS];
    /* and siblings_forward() these. */
    float outputs[MAX_SIBLINGS][MAX_OUTPUTS];

    Activations activations[MAX_SIBLINGS]; /* for the siblings of one phase, at one layer */
    int16_t *memory;
} Siblings;

/* Free it even on failure. */
bool siblings_create(Siblings *siblings, const Quantised *net, const Kernels *kernels,
                     Error *error);
void siblings_free(Siblings *siblings);

/* `parent` is the first layer's sums before the changes. */
void siblings_forward(Siblings *siblings, const int16_t *parent, int count);
