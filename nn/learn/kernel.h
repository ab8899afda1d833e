/* Kernels in plain C, for any Device.
 *
 *     KERNEL(scale, Scaling) { the->values[item] *= the->factor; }
 *
 * defines scale(device, items, (Scaling){...}), which runs the body for each item, in any order or
 * all at once. For a GPU, clang compiles the same file again, with whatever its kernels call. */
#pragma once

#include "nn/learn/device.h"

#ifdef __NVPTX__
typedef _Float16 Narrow;
#define GPU_ENTRY(name, Arguments)                                                                 \
    __attribute__((nvptx_kernel)) void kernel_##name(Arguments arguments, int items)               \
    {                                                                                              \
        int item = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() +                \
                   __nvvm_read_ptx_sreg_tid_x();                                                   \
        if (item < items)                                                                          \
            name##_item(&arguments, item);                                                         \
    }
#else
typedef float Narrow;
#define GPU_ENTRY(name, Arguments)
#endif

#define KERNEL(name, Arguments)                                                                    \
    static inline void name##_item(const Arguments *the, int item);                                \
    GPU_ENTRY(name, Arguments)                                                                     \
    static void name##_on_host(const void *given, int items)                                       \
    {                                                                                              \
        const Arguments arguments = *(const Arguments *)given;                                     \
        for (int item = 0; item < items; item++)                                                   \
            name##_item(&arguments, item);                                                         \
    }                                                                                              \
    static void name(const Device *device, size_t items, Arguments arguments)                      \
    {                                                                                              \
        if (items > 0)                                                                             \
            device->launch((Kernel){"kernel_" #name, name##_on_host}, (int)items, &arguments);     \
    }                                                                                              \
    static inline void name##_item(const Arguments *the, int item)

/* Adds one to a counter that other items share, and returns what it was. */
#define TAKE_NUMBER(counter) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED)
