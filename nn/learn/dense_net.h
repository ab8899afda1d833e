/* A net as a GPU likes it: in narrow numbers, with every matrix padded with zeros. */
#pragma once

#include "nn/learn/device.h"
#include "nn/net.h"

enum { TILE = 16 }; /* rows and columns are padded to a multiple of this */

typedef struct {
    const Device *device;
    Net net;                 /* its shape and layers; it has no weights */
    View layers[MAX_LAYERS]; /* the phases, one below the other */
} DenseNet;

/* All zeros, and narrow unless it is to hold a gradient. Free it even on failure. */
bool dense_net_create(DenseNet *dense, const Net *like, bool is_narrow, const Device *device,
                      Error *error);
void dense_net_free(DenseNet *dense);

/* From and to the device's floats, laid out like a Net's weights. */
void dense_net_set(DenseNet *narrow, const float *weights);
void dense_net_get(const DenseNet *wide, float factor, float *weights);
void dense_net_clear(DenseNet *dense);

View dense_weights(const DenseNet *dense, int layer, int phase);

static inline int tiled(int count)
{
    return (count + TILE - 1) / TILE * TILE;
}

static inline size_t row_size(const Device *device, View matrix)
{
    return matrix.stride * (matrix.is_narrow ? device->narrow_size : sizeof(float));
}

static inline View rows_of(const Device *device, View matrix, int first, int count)
{
    matrix.data = (char *)matrix.data + first * row_size(device, matrix);
    matrix.rows = count;
    return matrix;
}

/* All zeros, with its columns padded. */
bool matrix_create(View *matrix, int rows, int columns, bool is_narrow, const Device *device,
                   Error *error);
void matrix_clear(const Device *device, View matrix);
