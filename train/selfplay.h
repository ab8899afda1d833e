/* One game of a net against itself, turned into examples. */
#pragma once

#include "train/turn.h"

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

/* The same, for a game that has had some turns elsewhere. */
void self_play_on(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                  const Turn *past, int turns, Start now, Random *random, Episode *episode);

/* The targets are the evaluator's own answers, for all the likely plays of each turn. They teach
 * another net nothing new, but each costs a fiftieth as much. */
void distil_game(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                 Start start, Random *random, Episode *episode);
