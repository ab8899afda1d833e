/* What the evaluator makes of a position, without looking ahead. */
#pragma once

#include "engine/position.h"
#include "eval/chances.h"

/* What an equity rests on. */
typedef enum { BY_SEARCH, BY_ROLLOUT, BY_EXACT_SOLUTION } Basis;

/* The ways a cube can stand in money play: with each Owner, or centred under the Jacoby rule. */
enum { UNDER_JACOBY = OWNER_CENTRE + 1, MONEY_CUBES };

/* In units of the cube's value. */
typedef struct {
    float with[MONEY_CUBES];
} MoneyEquities;

typedef struct {
    Chances chances;
    /* What the cube formula misses here, if the side on roll does not double now. They are zero
     * unless the net has learned the cube. */
    MoneyEquities corrections;
} Evaluation;

static inline MoneyEquities equities_flipped(MoneyEquities equities)
{
    const float *with = equities.with;
    return (MoneyEquities){{[OWNER_OWN] = -with[OWNER_OPP],
                            [OWNER_OPP] = -with[OWNER_OWN],
                            [OWNER_CENTRE] = -with[OWNER_CENTRE],
                            [UNDER_JACOBY] = -with[UNDER_JACOBY]}};
}

static inline void equities_add(MoneyEquities *sum, float weight, MoneyEquities equities)
{
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        sum->with[cube] += weight * equities.with[cube];
}

static inline Evaluation evaluation_flipped(Evaluation evaluation)
{
    return (Evaluation){chances_flipped(evaluation.chances),
                        equities_flipped(evaluation.corrections)};
}

/* A net's cube outputs are multiplied by this, so that their noise fades as the game is decided. */
static inline float correction_scale(Chances chances)
{
    float wins = win_chance(chances);
    return wins * (1 - wins) / 4;
}
