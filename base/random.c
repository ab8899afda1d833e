#include "base/random.h"

#include <Random123/philox.h>
#include <math.h>

uint64_t random_bits(Random *random)
{
    philox2x64_ctr_t counter = {{random->counter++, random->stream}};
    philox2x64_key_t key = {{random->seed}};
    return philox2x64(counter, key).v[0];
}

int random_below(Random *random, int limit)
{
    return (int)(random_bits(random) % (uint64_t)limit);
}

float random_uniform(Random *random)
{
    return (float)(random_bits(random) >> 40) * 0x1p-24F;
}

float random_normal(Random *random)
{
    float radius = sqrtf(-2 * logf(1 - random_uniform(random)));
    return radius * cosf(2 * (float)M_PI * random_uniform(random));
}
