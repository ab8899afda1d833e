/* The training loop. Each step learns from one batch, and plays the games that replace it. */
#pragma once

#include "base/pool.h"
#include "train/learner.h"
#include "train/schedule.h"
#include "train/selfplay.h"

enum { MAX_GAMES_PER_STEP = 4096, SURPRISES = 4096 };

typedef struct {
    SelfPlayer *player;
    Evaluator *evaluator;
} Actor;

typedef struct {
    Recipe recipe;
    Schedule schedule;
    Model *model;   /* the moving average of the learner's weights: it plays, and is what we save */
    Model *teacher; /* a net of another shape that plays in its place at first, or NULL */
    Learner *learner;
    Replay replay;
    double error, loss; /* moving averages: the squared TD error, and the main net's loss */

    Pool *pool;
    Actor *actors; /* one for each thread */
    double owed;   /* examples learned from and not yet replaced */
    double examples_per_game;
    int updates; /* how many of the tasks now running are the learner's */
    Episode episodes[MAX_GAMES_PER_STEP];
    Board surprises[SURPRISES];
    int64_t surprises_seen;
} Trainer;

/* Starts from random weights, or from the net `from`, which the trainer takes over. */
Trainer *trainer_create(const Recipe *recipe, Model *from, int threads, Error *error);

/* Goes on with a model, and perhaps its teacher, which the trainer takes over. */
Trainer *trainer_around(const Recipe *recipe, Model *model, Model *teacher, int threads,
                        Error *error);
void trainer_destroy(Trainer *trainer);

bool trainer_step(Trainer *trainer, Error *error);
