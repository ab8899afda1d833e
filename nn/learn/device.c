#include "nn/learn/device.h"

#include "base/common.h"
#include "nn/learn/blas.h"

static void *host_allocate(size_t size)
{
    return allocate(size, 1);
}

static void host_copy(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
}

static void host_clear(void *memory, size_t size)
{
    memset(memory, 0, size);
}

static void host_launch(Kernel kernel, int items, void *arguments)
{
    kernel.on_host(arguments, items);
}

static bool host_wait(Error *error)
{
    (void)error;
    return true;
}

const Device HOST = {
    .narrow_size = sizeof(float),
    .allocate = host_allocate,
    .allocate_staging = host_allocate,
    .release = free,
    .release_staging = free,
    .copy = host_copy,
    .clear = host_clear,
    .launch = host_launch,
    .multiply = blas_multiply,
    .add_up_sizes = blas_add_up_sizes,
    .eigenvectors = blas_eigenvectors,
    .wait = host_wait,
};

void device_pack(const Device *device, const void *memory, size_t size, Buffer *out)
{
    char *room = buffer_extend(out, size);
    if (room)
        device_fetch(device, room, memory, size, &(Error){0});
}

bool device_unpack(const Device *device, void *memory, size_t size, Reader *reader, Error *error)
{
    const char *data = reader->data;
    return reader_skip(reader, size, error) && device_fetch(device, memory, data, size, error);
}
