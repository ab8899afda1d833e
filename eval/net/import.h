/* Weights that were trained elsewhere. */
#pragma once

#include "eval/net/model.h"

/* Takes each layer's weights and biases in turn: the main net's, then any stakes net's, and then
 * the pruning net's if it `has_pruner`. It refuses any that 16-bit play cannot hold. */
bool import_weights(Model *model, bool has_pruner, const float *weights, size_t count,
                    Error *error);
