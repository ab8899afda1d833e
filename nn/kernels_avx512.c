#include "nn/kernels.h"

#ifdef EMULATE_AVX512 /* so that tests can run these kernels on any processor */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef _mm512_madd_epi16 /* SIMDe 0.7.2 gives its alias the wrong arguments */
#define _mm512_madd_epi16 simde_mm512_madd_epi16 // NOLINT(bugprone-reserved-identifier)
#else
#include <immintrin.h>
#endif

typedef __m512i Native;
typedef uint16_t Vector __attribute__((vector_size(64)));
typedef uint32_t Pairs __attribute__((vector_size(64)));
typedef float Floats __attribute__((vector_size(64)));

enum { BLOCK = 6 * LANES };

#define NATIVE_MINIMUM _mm512_min_epi16
#define NATIVE_MAXIMUM _mm512_max_epi16
#define NATIVE_SATURATED_SUM _mm512_adds_epi16
#define NATIVE_FIXED_PRODUCT _mm512_mulhrs_epi16
#define NATIVE_PAIRED_PRODUCTS _mm512_madd_epi16

static inline uint32_t sum_of_lanes(Pairs pairs)
{
    uint32_t sum = 0;
    for (int lane = 0; lane < 16; lane++)
        sum += pairs[lane];
    return sum;
}

/* One bit for each of 32 values. */
static inline uint32_t significant_lanes(const int16_t *values)
{
    return _mm512_test_epi16_mask(_mm512_loadu_si512(values), _mm512_set1_epi16(SIGNIFICANT_BITS));
}

static inline uint32_t nonzero_floats(Floats floats)
{
    return _mm512_cmp_ps_mask((__m512)floats, _mm512_setzero_ps(), _CMP_NEQ_UQ);
}

#include "nn/kernels_vector.inc"

#include "nn/kernels_floats.inc"

const Kernels KERNELS_AVX512 = KERNELS_NAMED("avx512");
