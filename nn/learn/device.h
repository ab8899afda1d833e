/* Where arithmetic on large arrays is done: on this processor, or on a GPU.
 *
 * Each thread's work is done in the order that it was asked for, but perhaps later. A failure is
 * remembered, and told by wait(). */
#pragma once

#include "base/buffer.h"

/* Matrices are stored row by row. */
typedef struct {
    void *data;
    int rows, columns;
    int stride;
    bool transposed;
    bool is_narrow; /* it holds Narrow numbers, and not floats */
} View;

static inline View view(float *data, int rows, int columns)
{
    return (View){data, rows, columns, columns};
}

static inline View transposed(View matrix)
{
    return (View){matrix.data,   matrix.columns,     matrix.rows,
                  matrix.stride, !matrix.transposed, matrix.is_narrow};
}

/* See nn/learn/kernel.h. */
typedef struct {
    const char *name;
    void (*on_host)(const void *arguments, int items);
} Kernel;

typedef struct {
    size_t narrow_size; /* in bytes */

    /* Or NULL. The first is zeroed; the second is the processor's, and quick to copy. */
    void *(*allocate)(size_t size);
    void *(*allocate_staging)(size_t size);
    void (*release)(void *memory);
    void (*release_staging)(void *memory);

    /* Either end may be the processor's memory. */
    void (*copy)(void *to, const void *from, size_t size);
    void (*clear)(void *memory, size_t size);
    void (*launch)(Kernel kernel, int items, void *arguments);

    /* result = keep * result + a * b */
    void (*multiply)(View a, View b, float keep, View result);
    void (*add_up_sizes)(const float *values, int count, float *total);
    /* Replaces a symmetric matrix with its eigenvectors, as rows. */
    bool (*eigenvectors)(View matrix);

    bool (*wait)(Error *error);
} Device;

extern const Device HOST;

/* The first NVIDIA GPU, with these kernels in PTX. Only a build with SHESH_CUDA has it. */
const Device *cuda_open(const char *kernels, Error *error);

static inline bool device_fetch(const Device *device, void *to, const void *from, size_t size,
                                Error *error)
{
    device->copy(to, from, size);
    return device->wait(error);
}

/* Between the device's memory and a file's content. */
void device_pack(const Device *device, const void *memory, size_t size, Buffer *out);
bool device_unpack(const Device *device, void *memory, size_t size, Reader *reader, Error *error);
