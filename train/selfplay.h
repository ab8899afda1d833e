/* One game of a net against itself, turned into examples with TD(λ) targets. */
#pragma once

#include "eval/evaluator.h"
#include "train/example.h"

typedef struct {
    const Encoding *encoding; /* of the net that will learn */
    Triple triple;
    bool average_dice;
    float lambda, explore;
    bool learns_cube;
} Lesson;

typedef struct {
    Buffer examples;
    double squared_error; /* of the TD errors' equities, summed */
    Board surprise;       /* where the error was largest */
} Episode;

typedef struct SelfPlayer SelfPlayer;

SelfPlayer *self_player_create(Error *error);

/* `dice` is the first roll, or unrolled. */
void self_play(SelfPlayer *player, Evaluator *evaluator, const Lesson *lesson, Board start,
               Dice dice, Random *random, Episode *episode);

static inline int episode_size(const Episode *episode)
{
    return (int)(episode->examples.size / sizeof(Example));
}
