/* Linked into the library, in place of nn/learn/blas.c. */
#include "nn/batch.h"

const Multiplier *const BLAS = NULL;
