#include "nn/kernels.h"

#include <immintrin.h>

typedef __m256i Native;
typedef uint16_t Vector __attribute__((vector_size(32)));
typedef uint32_t Pairs __attribute__((vector_size(32)));
typedef float Floats __attribute__((vector_size(32)));

enum { BLOCK = 6 * LANES };

#define NATIVE_MINIMUM _mm256_min_epi16
#define NATIVE_MAXIMUM _mm256_max_epi16
#define NATIVE_SATURATED_SUM _mm256_adds_epi16
#define NATIVE_FIXED_PRODUCT _mm256_mulhrs_epi16
#define NATIVE_PAIRED_PRODUCTS _mm256_madd_epi16

static inline uint32_t sum_of_lanes(Pairs pairs)
{
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128((__m256i)pairs),
                                _mm256_extracti128_si256((__m256i)pairs, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(1, 0, 3, 2)));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(2, 3, 0, 1)));
    return (uint32_t)_mm_cvtsi128_si32(sum);
}

/* One bit for each of 32 values. */
static inline uint32_t significant_lanes(const int16_t *values)
{
    const __m256i *vectors = (const __m256i *)values;
    __m256i bytes =
        _mm256_packs_epi16(_mm256_loadu_si256(vectors), _mm256_loadu_si256(vectors + 1));
    bytes = _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0)); /* packing interleaves */
    bytes &= _mm256_set1_epi8(SIGNIFICANT_BITS);
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
}

static inline uint32_t nonzero_floats(Floats floats)
{
    return (uint32_t)_mm256_movemask_ps((__m256)(floats != 0));
}

#include "nn/kernels_vector.inc"

#include "nn/kernels_floats.inc"

const Kernels KERNELS_AVX2 = KERNELS_NAMED("avx2");
