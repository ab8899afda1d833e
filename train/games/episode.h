/* What one game yields. */
#pragma once

#include "train/games/example.h"

typedef struct {
    Board board;
    float gap; /* (the game's result − the luck from here on) − the net's equity */
} Misjudgement;

typedef struct {
    Buffer examples;
    double squared_error; /* of the TD errors' equities, summed over the examples */
    Misjudgement start, worst;
} Episode;

static inline int episode_size(const Episode *episode)
{
    return (int)(episode->examples.size / sizeof(Example));
}

static inline void episode_clear(Episode *episode)
{
    buffer_truncate(&episode->examples, 0);
    *episode = (Episode){.examples = episode->examples};
}
