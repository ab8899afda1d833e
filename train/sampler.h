/* Positions as they come up in the net's own games. */
#pragma once

#include "engine/position.h"
#include "eval/search/search.h"

typedef struct {
    Rules rules;
    uint64_t seed;
    double varied; /* the share of games that begin from made-up positions */
} Sampler;

/* A position with dice and a choice of plays, from a money game of its own. */
Position sample_position(const Sampler *sampler, Searcher *searcher, int64_t number);
