/* One game of a net against itself, turned into examples. */
#pragma once

#include "eval/evaluator.h"
#include "train/episode.h"

typedef struct {
    const Encoding *encoding; /* of the net that will learn */
    Triple triple;
    bool average_dice;
    float lambda, explore;
    bool learns_cube;
    bool pairs_siblings;
    bool distrusts_pruner; /* in odd positions, where it may hide the best play */
    bool skims_opening;    /* with averaged dice, which make a turn costly */
} SelfPlayOptions;

typedef struct {
    Board board;
    Dice dice; /* the first roll, or unrolled */
} Start;

typedef struct SelfPlayer SelfPlayer;

/* Release it with free(). */
SelfPlayer *self_player_create(Error *error);

/* With TD(λ) targets. */
void self_play(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
               Start start, Random *random, Episode *episode);

/* The targets are the evaluator's own answers, for all the likely plays of each turn. They teach
 * another net nothing new, but each costs a fiftieth as much. */
void distil_game(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                 Start start, Random *random, Episode *episode);
