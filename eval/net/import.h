/* Weights that were trained elsewhere. */
#pragma once

#include "nn/net.h"

/* Takes each layer's weights and biases in turn. It refuses any that 16-bit play cannot hold. */
bool import_weights(Net *net, const float *weights, size_t count, Error *error);
