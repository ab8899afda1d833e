#include "nn/kernels.h"

#include <wasm_simd128.h>

typedef v128_t Native;
typedef uint16_t Vector __attribute__((vector_size(16)));
typedef uint32_t Pairs __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

enum { BLOCK = 3 * LANES }; /* the host may have only sixteen registers */

#define NATIVE_MINIMUM wasm_i16x8_min
#define NATIVE_MAXIMUM wasm_i16x8_max
#define NATIVE_SATURATED_SUM wasm_i16x8_add_sat
#define NATIVE_FIXED_PRODUCT wasm_i16x8_q15mulr_sat
#define NATIVE_PAIRED_PRODUCTS wasm_i32x4_dot_i16x8

static inline uint32_t sum_of_lanes(Pairs pairs)
{
    return pairs[0] + pairs[1] + pairs[2] + pairs[3];
}

/* One bit for each of 32 values. */
static inline uint32_t significant_lanes(const int16_t *values)
{
    uint32_t bits = 0;
    for (int first = 0; first < LANES; first += 16) {
        v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_v128_load(values + first),
                                               wasm_v128_load(values + first + 8));
        bytes &= wasm_i8x16_splat(SIGNIFICANT_BITS);
        bits |= (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_ne(bytes, wasm_i8x16_splat(0))) << first;
    }
    return bits;
}

static inline uint32_t nonzero_floats(Floats floats)
{
    return (uint32_t)wasm_i32x4_bitmask((v128_t)(floats != 0));
}

#include "nn/kernels_vector.inc"

#include "nn/kernels_floats.inc"

const Kernels KERNELS_WASM = KERNELS_NAMED("wasm");
