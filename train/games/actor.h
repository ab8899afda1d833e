/* One thread's part in making examples: it generates and judges the plays of a game's turns. */
#pragma once

#include "eval/evaluator.h"
#include "train/games/example.h"
#include "train/games/value.h"

typedef struct {
    const Model *player;  /* the evaluator's net */
    const Model *student; /* the net that will learn; it is the same unless it copies the other */
    bool average_dice;
    float lambda, score_lambda;
    float explore;
    bool pairs_siblings;
    Filter filter;             /* of each roll's plays, when it averages the dice */
    bool always_checks_pruner; /* in odd positions, where it may hide the best play */
    bool thins_opening_turns;  /* with averaged dice, which make a turn costly */
    bool plays_for_money;      /* whatever else the net learns */
} GameOptions;

typedef struct {
    Board board;
    Dice dice; /* the first roll, or unrolled */
} Start;

enum { GATHERED_PLAYS = 256 }; /* past this many, no more rolls join a batch */

typedef struct {
    Evaluator *evaluator;

    /* Of the game in progress. */
    GameOptions options;
    Random random;
    GameStakes stakes;

    /* Of the last roll that was looked at. */
    PlayList legal, likely;
    int count;
    Play candidates[2 * MAX_PLAYS + 1]; /* the second half is room for a shortlist */
    Evaluation evaluations[MAX_PLAYS + GATHERED_PLAYS];
} Actor;

void actor_begin_game(Actor *actor, const GameOptions *options, Random random);

/* Looks one turn ahead over all 21 rolls. Nearly all of a sampled TD error is the luck of the
 * roll, and an error from this value has none. It moves the evaluator's focus to the board. */
Value mean_over_rolls(Actor *actor, const SidedBoard *at);

/* Fills the candidates, for the board at the focus. The last is drawn at random, so that the
 * pruning net is also trained on plays that it would drop. */
void judge_candidates(Actor *actor, const SidedBoard *at, Dice dice, Filter filter);

static const Filter FOR_PLAYING = {.count = 6, .margin = 0.2F};

/* These two return a candidate's number. */
int best_candidate(const Actor *actor, int side);
int exploring_candidate(Actor *actor, int side);

/* The share of turns like this one that become examples. Races are easy, and need fewer. */
float share_taught(const Board *board, const Board *start);
