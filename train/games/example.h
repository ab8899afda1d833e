/* What one turn of self-play teaches the nets. */
#pragma once

#include "eval/net/features.h"
#include "eval/net/model.h"

/* What the stakes net should make of the position's traits, in one state of the cube. */
typedef struct {
    int8_t stakes[STAKES_INPUTS]; /* in units of 1 / INT8_MAX */
    float scale;                  /* trait_scale(), or 0 if there is nothing to learn */
    float correction;
} CubeSample;

enum { CUBE_SAMPLES = 2 };

typedef struct {
    /* For the pruning net: the best play, another, and how the main net tells them apart. */
    ActiveInputs best, rival;
    float rival_minus_best[EQUITY_PARTS];

    /* For the main net: a position just after a play, and its targets for the side that played. */
    ActiveInputs inputs;
    Features features;
    bool is_sibling;         /* another play of the same roll as the example before it */
    uint8_t possible[HEADS]; /* each a ResultSet */
    MoneyEquities corrections;
    Chances chances[HEADS];
    CubeSample cube_samples[CUBE_SAMPLES];
} Example;

/* A net that does not learn the score needs nothing after the first head's chances. */
static inline size_t example_size(bool learns_score)
{
    return learns_score ? sizeof(Example) : offsetof(Example, chances) + sizeof(Chances);
}
