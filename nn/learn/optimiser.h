/* Adam, or SOAP (Vyas et al., 2024): Adam in the eigenbasis of each layer's gradient covariances.
 * Board inputs are strongly correlated, and that basis separates them. */
#pragma once

#include "nn/net.h"

typedef enum { METHOD_ADAM, METHOD_SOAP, METHOD_QUICK_SOAP } Method;

/* One of a layer's two sides, its inputs or its units. Empty where plain Adam is used. */
typedef struct {
    int size;
    float *covariance; /* [size][size] */
    float *basis;      /* [size][size], with one eigenvector in each row */
} Axis;

typedef struct {
    int64_t steps;
    float *momentum, *variance; /* [inputs + 1][width], in the axes' bases */
    Axis inputs, units;
    float *scratch;
    size_t state_size; /* in floats; the whole state is one block that starts at `momentum` */
} MatrixState;

/* A layer with phases takes a step that they share, and each takes a smaller one of its own. So a
 * rare phase still learns from the common ones. */
typedef struct {
    MatrixState
        matrices[1 + MAX_PHASES]; /* the shared one, and then each phase's if it has phases */
    int matrix_count;
    float *shared_step;
} LayerState;

typedef struct {
    Net *net;
    Method method;
    LayerState layers[MAX_LAYERS];
} Optimiser;

bool optimiser_create(Optimiser *optimiser, Net *net, Method method, Error *error);
void optimiser_free(Optimiser *optimiser);

/* Updates one layer, so that layers can go to different threads. `gradient` is laid out like the
 * net's weights; this layer's part is overwritten. */
void optimiser_step(Optimiser *optimiser, int layer, float *gradient, float rate, float decay);

void optimiser_pack(const Optimiser *optimiser, Buffer *out);
bool optimiser_unpack(Optimiser *optimiser, Reader *reader, Error *error);
