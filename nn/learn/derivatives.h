/* How a loss's derivative passes back through one unit. */
#pragma once

#include "base/common.h"
#include "nn/batch.h"

/* The loss counts the square of how far a later layer's sum comes too near the end of 16 bits. */
static const float LARGEST_SUM = 10, EXCESS_WEIGHT = 1e-4F;

static inline float excess_of(float sum)
{
    return sum - CLAMP(sum, -LARGEST_SUM, LARGEST_SUM);
}

/* The derivative of clipped(), times `delta`. */
static inline float through_clip(float delta, float sum, float limit)
{
    return sum > 0 && sum < limit ? delta : 0;
}

/* Replaces a gated unit's two sums with the derivatives by them. */
static inline void through_gate(float delta, float *value_sum, float *gate_sum)
{
    float value = *value_sum;
    float gate = *gate_sum;
    *value_sum = through_clip(delta * clipped(gate, GATE_LIMIT), value, GATED_VALUE_LIMIT);
    *gate_sum = through_clip(delta * clipped(value, GATED_VALUE_LIMIT), gate, GATE_LIMIT);
}
