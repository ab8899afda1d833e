/* The little that we ask of BLAS and LAPACK. */
#pragma once

#include "nn/batch.h"
#include "nn/learn/device.h"

/* We share work among threads ourselves; BLAS must run in its caller's. */
void blas_stay_in_caller(void);

/* OpenBLAS falls back to its slowest kernels on processors newer than itself. If it has, this is
 * the OPENBLAS_CORETYPE that would serve; otherwise NULL. */
const char *blas_overlooked_kernels(void);

/* As a Device has them. */
void blas_multiply(View a, View b, float keep, View result);
void blas_add_up_sizes(const float *values, int count, float *total);
bool blas_eigenvectors(View matrix);
