/* The training loop. Each step learns from one batch, and plays the games that replace it. */
#pragma once

#include "base/pool.h"
#include "eval/net/backend.h"
#include "train/games/blind_spots.h"
#include "train/games/selfplay.h"
#include "train/learner.h"
#include "train/schedule.h"

enum { MAX_GAMES_PER_STEP = 4096 };

typedef struct {
    const Cluster *cluster;
    int threads; /* in each process */
} Parallelism;

/* What each thread owns. */
typedef struct {
    Actor actor;
    Trajectory trajectory;
} Worker;

typedef struct {
    Recipe recipe;
    Schedule schedule;
    Model *model;   /* the moving average of the learner's weights: it plays, and is what we save */
    Model *teacher; /* a net that is distilled into the model first, or NULL */
    Learner *learner;
    Replay replay;
    Buffer starts; /* if there are any, ordinary games begin from these */
    BlindSpots blind_spots;
    double error, loss; /* moving averages: the squared TD error, and the main net's loss */
    bool is_stopping;   /* set in any process, it is set in all after the next step */

    const Cluster *cluster;
    Pool *pool;
    Worker *workers;
    Episode episodes[MAX_GAMES_PER_STEP];
    int spots_played[MAX_GAMES_PER_STEP]; /* the blind spot that each began from, or NO_SPOT */
    int64_t fresh_examples;               /* made since the trainer was created or loaded */
    double examples_owed;                 /* examples learned from and not yet replaced */
    double examples_per_game;
    int first_game, games; /* among the tasks now running; the others are the learner's */
} Trainer;

/* Starts from random weights, or from the net `from`. Without a teacher, a `from` that cannot grow
 * into the recipe's shape becomes one. Either may be NULL, and the trainer takes over both. */
Trainer *trainer_create(const Recipe *recipe, Model *from, Model *teacher, Parallelism parallelism,
                        Error *error);

/* Goes on with a model, and perhaps its teacher, which the trainer takes over. */
Trainer *trainer_around(const Recipe *recipe, Model *model, Model *teacher, Parallelism parallelism,
                        Error *error);
void trainer_destroy(Trainer *trainer);

/* Gives each thread an evaluator for the net that now plays. */
bool create_evaluators(Trainer *trainer, Error *error);

/* Makes them forget what the nets said before their weights changed. */
void reset_evaluators(Trainer *trainer);

static inline const Model *playing_model(const Trainer *trainer)
{
    return trainer->teacher ? trainer->teacher : trainer->model;
}

bool trainer_step(Trainer *trainer, Error *error);

static inline bool trainer_is_done(const Trainer *trainer)
{
    return trainer->is_stopping || schedule_share(&trainer->schedule) >= 1;
}
