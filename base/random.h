/* Counter-based random numbers. A number depends only on its seed, stream and place in the
 * stream, so results do not depend on which thread drew what, or when. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t seed, stream, counter;
} Random;

static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    return (Random){seed, stream, 0};
}

uint64_t random_bits(Random *random);
int random_below(Random *random, int limit);
float random_uniform(Random *random); /* in [0, 1) */
float random_normal(Random *random);
