#pragma once

#include "nn/learn/device.h"

/* With the trainer's kernels loaded. Fails if there is no GPU, or the build left CUDA out. */
const Device *gpu_open(Error *error);
