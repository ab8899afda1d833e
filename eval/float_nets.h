/* Inference in floats, a batch at a time. */
#pragma once

#include "eval/model.h"
#include "nn/batch.h"

enum { FLOAT_BATCH = 256 };

typedef struct FloatNets FloatNets;

/* `multiply` may be NULL, for the batch's own. */
FloatNets *float_nets_create(const Model *model, Multiply *multiply, Error *error);
void float_nets_destroy(FloatNets *nets);

/* Returns `net`'s outputs for each of up to FLOAT_BATCH plays, LANES apart. */
const float *float_nets_run(FloatNets *nets, const Net *net, const Board *board, const Play *plays,
                            int count);
