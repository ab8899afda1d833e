/* The backward pass of a dense batch. It finds what backprop_run() does. */
#pragma once

#include "nn/learn/dense_batch.h"

/* Sets `gradient`, which is laid out like a Net's weights. `scratch` is a wide net of this shape.
 */
void dense_backprop(const DenseBatch *batch, float sparsity, DenseNet *scratch, float *gradient);
