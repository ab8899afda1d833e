/* The one rule of the search: look further wherever the expected gain pays for the evaluations.
 *
 * A spread is a standard deviation: of the change that looking further would make to a figure. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* What is known of a node that tells how far another ply may move it. Each is in equity. */
typedef struct {
    float contact, race; /* the spread of the game's result goes in one, and the other is 0 */
    float volatility;    /* the spread of its value over the 21 rolls */
    float surprise;      /* how far the last ply moved it */
} Symptoms;

/* A weight for each symptom. */
typedef Symptoms ErrorModel;

static const float LEAST_SPREAD = 1e-5F;

static inline float predicted_spread(const ErrorModel *model, Symptoms symptoms)
{
    return LEAST_SPREAD + model->contact * symptoms.contact + model->race * symptoms.race +
           model->volatility * symptoms.volatility + model->surprise * symptoms.surprise;
}

/* The expected gain from looking into a rival that is `gap` behind the leader: the mean of
 * max(change − gap, 0). Most changes are small and a few are very large, so their sizes are given
 * Lomax's distribution, with shape 5. For a rival that is behind, that makes
 *
 *     gain = scale / 8 / (1 + gap / scale)⁴ / rank^1.5,    where scale = √6 × spread
 *
 * The closest rival has rank 1. The others gain less, as they must beat those before them too. */
static inline float expected_gain(float gap, float spread, int rank)
{
    float scale = sqrtf(6) * (spread + LEAST_SPREAD);
    float decay = scale / (scale + (gap > 0 ? gap : 0));
    float lead = gap < 0 ? -gap : 0;
    return (lead + scale / 8 * (decay * decay) * (decay * decay)) /
           ((float)rank * sqrtf((float)rank));
}

/* The mean size of such a change, as a share of its spread: √6 / 4. */
static const float MEAN_CHANGE = 0.6124F;

static inline bool is_worth_a_look(float gap, float spread, int rank, float price)
{
    return expected_gain(gap, spread, rank) >= price;
}
