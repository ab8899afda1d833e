#include "nn/kernels.h"

#include <arm_neon.h>

typedef int16x8_t Native;
typedef uint16x8_t Vector;
typedef uint32x4_t Pairs;
typedef float32x4_t Floats;

enum { BLOCK = 6 * LANES };

#define NATIVE_MINIMUM vminq_s16
#define NATIVE_MAXIMUM vmaxq_s16
#define NATIVE_SATURATED_SUM vqaddq_s16
#define NATIVE_FIXED_PRODUCT vqrdmulhq_s16
#define NATIVE_PAIRED_PRODUCTS multiply_pairs

static inline int32x4_t multiply_pairs(int16x8_t a, int16x8_t b)
{
    return vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b);
}

static inline uint32_t sum_of_lanes(Pairs pairs)
{
    return vaddvq_u32(pairs);
}

/* One bit for each of 32 values. */
static inline uint32_t significant_lanes(const int16_t *values)
{
    const Vector lane_bits = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t bits = 0;
    for (int first = 0; first < LANES; first += 8) {
        Vector flags = vtstq_s16(vld1q_s16(values + first), vdupq_n_s16(SIGNIFICANT_BITS));
        bits |= (uint32_t)vaddvq_u16(flags & lane_bits) << first;
    }
    return bits;
}

static inline uint32_t nonzero_floats(Floats floats)
{
    return vaddvq_u32((Pairs)(floats != 0) & (Pairs){1, 2, 4, 8});
}

#include "nn/kernels_vector.inc"

#include "nn/kernels_floats.inc"

const Kernels KERNELS_NEON = KERNELS_NAMED("neon");
