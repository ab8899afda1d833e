/* Inference in floats, a batch at a time. It sits behind pointers so that a build can leave BLAS
 * out. */
#pragma once

#include "eval/model.h"

enum { FLOAT_BATCH = 256 };

typedef struct FloatNets FloatNets;

typedef struct {
    FloatNets *(*create)(const Model *model, Error *error);
    void (*destroy)(FloatNets *nets);
    /* Returns `net`'s outputs for each of up to FLOAT_BATCH plays, one after another. */
    const float *(*run)(FloatNets *nets, const Net *net, const Board *board, const Play *plays,
                        int count);
} FloatBackend;

extern const FloatBackend BLAS_BACKEND;
