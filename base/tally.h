/* A running mean and its uncertainty. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct {
    int64_t count;
    double mean, squares; /* of distances from the mean */
} Tally;

static inline void tally_add(Tally *tally, double value)
{
    double distance = value - tally->mean;
    tally->mean += distance / (double)++tally->count;
    tally->squares += distance * (value - tally->mean);
}

static inline double tally_variance(const Tally *tally)
{
    return tally->count > 1 ? tally->squares / (double)(tally->count - 1) : NAN;
}

static inline double tally_standard_error(const Tally *tally)
{
    return sqrt(tally_variance(tally) / (double)tally->count);
}

/* Half the width of the 95% interval, by Student's t. Not a number for a single value. */
static inline double tally_ci95(const Tally *tally)
{
    static const double FEW[] = {NAN, NAN, 12.706, 4.303, 3.182, 2.776};
    double freedom = (double)(tally->count - 1);
    double t = tally->count < 6 ? FEW[tally->count] : 1.96 + (2.37 + 3.4 / freedom) / freedom;
    return t * tally_standard_error(tally);
}
