/* Positions as they come up in the net's own games. */
#pragma once

#include "engine/position.h"
#include "eval/search/search.h"

typedef struct {
    Rules rules;
    uint64_t seed;
    double varied; /* the share of games that begin from made-up positions */
    double cubes;  /* the share of positions that are cube decisions; the rules must allow some */
    int match_length; /* or MONEY. In a match, each game has a random score. */
    bool turns_cube;  /* the players double, take and pass; otherwise the cube stays centred */
} Sampler;

/* A position from a game of its own: one with dice and a choice of plays, or one in which the side
 * on roll may double. */
Position sample_position(const Sampler *sampler, Searcher *searcher, int64_t number);
