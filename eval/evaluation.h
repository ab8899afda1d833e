/* What the evaluator makes of a position, without looking ahead. */
#pragma once

#include "engine/position.h"
#include "eval/heads.h"

#include <stddef.h>

/* What an equity rests on. */
typedef enum { BY_SEARCH, BY_ROLLOUT, BY_EXACT_SOLUTION } Basis;

/* The ways a cube can stand in money play: with each Owner, or centred under the Jacoby rule. */
enum { UNDER_JACOBY = OWNER_CENTRE + 1, MONEY_CUBES };

/* In units of the cube's value. */
typedef struct {
    float with[MONEY_CUBES];
} MoneyEquities;

enum { TRAITS = 24 };

/* Only the corrections and the chances of HEAD_MONEY are there unless the evaluator has been told
 * that the score matters. */
typedef struct {
    /* What the cube formula misses in money play, if the side on roll does not double now. They
     * are zero unless the net has learned the cube. */
    MoneyEquities corrections;
    Chances chances[HEADS];
    /* Learned features of the board, such as its volatility, which the stakes net turns into a
     * correction to the cube formula at a score. */
    float traits[TRAITS];
    bool has_traits;
} Evaluation;

/* The bytes of an Evaluation that are always there. */
enum { MONEY_PART = offsetof(Evaluation, chances) + sizeof(Chances) };

/* For chances that no stakes would change. */
static inline Evaluation evaluation_of_chances(Chances chances)
{
    Evaluation evaluation = {0};
    for (int head = 0; head < HEADS; head++)
        evaluation.chances[head] = chances;
    return evaluation;
}

static inline MoneyEquities equities_flipped(MoneyEquities equities)
{
    const float *with = equities.with;
    return (MoneyEquities){{[OWNER_OWN] = -with[OWNER_OPP],
                            [OWNER_OPP] = -with[OWNER_OWN],
                            [OWNER_CENTRE] = -with[OWNER_CENTRE],
                            [UNDER_JACOBY] = -with[UNDER_JACOBY]}};
}

static inline void flip_money_part(const Evaluation *evaluation, Evaluation *flipped)
{
    flipped->corrections = equities_flipped(evaluation->corrections);
    flipped->chances[HEAD_MONEY] = chances_flipped(evaluation->chances[HEAD_MONEY]);
}

static inline void copy_traits(const Evaluation *from, Evaluation *to)
{
    memcpy(to->traits, from->traits, sizeof to->traits);
    to->has_traits = from->has_traits;
}

/* The same moment, seen by the other side. The traits belong to neither. It is written part by
 * part, and not returned: compilers copy a struct this large in a slower way. */
static inline void flip_evaluation(const Evaluation *evaluation, Evaluation *flipped)
{
    copy_traits(evaluation, flipped);
    flip_money_part(evaluation, flipped);
    for (Head head = HEAD_MONEY + 1; head < HEADS; head++)
        flipped->chances[head] = chances_flipped(evaluation->chances[head_flipped(head)]);
}

static inline Evaluation evaluation_flipped(const Evaluation *evaluation)
{
    Evaluation flipped;
    flip_evaluation(evaluation, &flipped);
    return flipped;
}

/* For an evaluation of every head under the standard triple rule. */
static inline void apply_triple_rule(Evaluation *evaluation, Triple triple)
{
    if (triple == TRIPLE_STANDARD)
        return;
    Chances *chances = evaluation->chances;
    Chances example = triple == TRIPLE_ANYWHERE ? chances[HEAD_ANYWHERE] : (Chances){0};
    for (Head head = 0; head < BLENDED_HEADS; head++)
        chances[head] = with_triples_like(chances[head], example);
    if (triple == TRIPLE_ANYWHERE)
        chances[HEAD_MONEY] = example;
}

/* A net's cube outputs are multiplied by this, so that their noise fades as the game is decided. */
static inline float correction_scale(Chances chances)
{
    float wins = win_chance(chances);
    return wins * (1 - wins) / 4;
}
