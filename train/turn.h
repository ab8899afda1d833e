/* What one turn of self-play teaches, wherever its plays were judged. */
#pragma once

#include "eval/evaluator.h"
#include "train/candidates.h"
#include "train/episode.h"

enum { MAX_TURNS = 400 }; /* random nets can play for ever; the targets do not need an end */
enum { MOST_CHECKED_PLAYS = 40 };
static const Filter FOR_PLAYING = {6, 0.2F};

typedef struct {
    const Encoding *encoding; /* of the net that will learn */
    Triple triple;
    bool average_dice;
    float lambda, explore;
    bool learns_cube;
    bool distrusts_pruner; /* in odd positions, where it may hide the best play */
} SelfPlayOptions;

/* All for the side on roll. */
typedef struct {
    Board board;
    bool teaches;
    bool averages; /* it looks at all 21 rolls */
    Filter for_targets, for_playing;
    MoneyValue worth, error;
    Example example;
} Turn;

/* Decides what must be judged. `start` is the game's first board. */
void turn_begin(Turn *turn, const SelfPlayOptions *options, const Board *board, const Board *start,
                Random *random);

/* Works out the TD error, and returns which of the candidates to play. `mean` is that of the best
 * plays of all rolls, if the turn averages. The last candidate is to be drawn at random, so that
 * the pruning net hears of plays that it hides. */
int turn_finish(Turn *turn, const SelfPlayOptions *options, Evaluation now, MoneyValue mean,
                const Candidates *candidates, Random *random);

/* Instead of those two: adds the candidates' own evaluations to the episode. */
int distil_turn(const SelfPlayOptions *options, const Board *board, const Board *start,
                const Candidates *candidates, Random *random, Episode *episode);

/* The outcome is for the side that has just played to `after`. */
void describe_position(const SelfPlayOptions *options, const Board *after, Chances chances,
                       Example *example);
