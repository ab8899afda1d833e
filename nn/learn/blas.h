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
    return (View){.data = data, .rows = rows, .columns = columns, .stride = columns};
}

static inline View transposed(View matrix)
{
    return (View){.data = matrix.data,
                  .rows = matrix.columns,
                  .columns = matrix.rows,
                  .stride = matrix.stride,
                  .transposed = !matrix.transposed};
}

/* A row for each example from `first` to `end`. The values end with the biases' 1. */
static inline View values_view(const Batch *batch, int layer, int first, int end)
{
    return (View){.data = values_of(batch, layer, first),
                  .rows = end - first,
                  .columns = batch->net->layers[layer].inputs + 1,
                  .stride = values_stride(batch, layer)};
}

static inline View sums_view(const Batch *batch, int layer, int first, int end)
{
    return (View){.data = sums_of(batch, layer, first),
                  .rows = end - first,
                  .columns = batch->net->layers[layer].width,
                  .stride = sums_stride(batch, layer)};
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
