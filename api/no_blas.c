/* Linked into the library, in place of nn/learn/blas.c. */
#include "nn/batch.h"

Multiply *const BLAS_MULTIPLY = NULL;
