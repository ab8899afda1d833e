#include "nn/kernels.h"

int kernels_available(const Kernels *list[MAX_KERNELS])
{
    int count = 0;
    list[count++] = &KERNELS_PLAIN;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        list[count++] = &KERNELS_AVX2;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("bmi"))
        list[count++] = &KERNELS_AVX512;
#elif defined(__aarch64__)
    list[count++] = &KERNELS_NEON;
#elif defined(__wasm_simd128__)
    list[count++] = &KERNELS_WASM;
#endif
    return count;
}

const Kernels *kernels_fastest(void)
{
    const Kernels *list[MAX_KERNELS];
    return list[kernels_available(list) - 1];
}
