/* The little that we ask of BLAS and LAPACK. Matrices are stored row by row. */
#pragma once

#include "nn/batch.h"

typedef struct {
    float *data;
    int rows, columns;
    int stride;
    bool transposed;
} View;

static inline View view(float *data, int rows, int columns)
{
    return (View){data, rows, columns, columns, false};
}

static inline View transposed(View matrix)
{
    return (View){matrix.data, matrix.columns, matrix.rows, matrix.stride, !matrix.transposed};
}

/* Of the examples from `first` to `end`. The values end with the biases' 1. */
static inline View values_view(const Batch *batch, int layer, int first, int end)
{
    return (View){values_of(batch, layer, first), end - first, batch->net->layers[layer].inputs + 1,
                  values_stride(batch, layer)};
}

static inline View sums_view(const Batch *batch, int layer, int first, int end)
{
    return (View){sums_of(batch, layer, first), end - first, batch->net->layers[layer].width,
                  sums_stride(batch, layer)};
}

/* We share work among threads ourselves; BLAS must run in its caller's. */
void blas_stay_in_caller(void);

/* OpenBLAS falls back to slower kernels on processors newer than itself. If it has, this is
 * the OPENBLAS_CORETYPE that would serve; otherwise NULL. */
const char *blas_overlooked_kernels(void);

/* result = keep * result + a * b */
void blas_multiply(View a, View b, float keep, View result);

/* Replaces a symmetric matrix with its eigenvectors, as rows. */
bool blas_eigenvectors(View matrix);
