/* Eight narrow numbers: what one thread of a GPU must move at a time to use all its bandwidth. */
#pragma once

#include "nn/learn/kernel.h"

enum { OCTET = 8 };

typedef struct {
    _Alignas(16) Narrow at[OCTET];
} Octet;

/* For a kernel with an item for each of the first `octets` of every row. */
static inline Octet *octet_in(View matrix, int octets, int item)
{
    return (Octet *)matrix.data + (size_t)(item / octets) * (matrix.stride / OCTET) + item % octets;
}

static inline Narrow *narrow_row(View matrix, int row)
{
    return (Narrow *)matrix.data + (size_t)row * matrix.stride;
}
