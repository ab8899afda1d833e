/* NumPy's .npy format, version 1.0. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* Writes what comes before the numbers, which follow row by row. `type` is a dtype as Python spells
 * it, such as "'<f4'". No rows means one dimension. */
void npy_write_header(const char *type, int64_t rows, int64_t columns, Buffer *out);
