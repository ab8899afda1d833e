/* One step of training. */
#include "train/trainer.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/denormals.h"
#include "eval/net/overflow.h"
#include "train/game_setup.h"

#include <assert.h>

static const double LONGEST_WARM_UP = 0.5; /* as a share of the first leg */
enum { BATCHES_BEFORE_LEARNING = 8, STEPS_BETWEEN_OVERFLOW_CHECKS = 128 };
enum { AVERAGED_STEPS = 40 }; /* the net that plays is the mean of about this many steps' weights */

/* How many of the latest examples a batch is drawn from. A young net changes quickly, so it uses
 * only the last sixteenth of all that it has made. */
static int64_t replay_window(const Trainer *trainer)
{
    const Recipe *recipe = &trainer->recipe;
    bool is_inherited = trainer->model->notes.games > trainer->schedule.games;
    int64_t latest =
        MAX(trainer->schedule.positions / 16, (int64_t)recipe->batch * BATCHES_BEFORE_LEARNING);
    return (is_inherited ? recipe->replay : MIN(latest, recipe->replay)) / trainer->cluster->size;
}

static void gradient_task(void *context, int task, int thread)
{
    Trainer *trainer = context;
    int64_t number = trainer->schedule.steps * MAX_BATCH + cluster_item(trainer->cluster, task);
    unsigned mode = flush_denormals();
    learner_gradient(trainer->learner, task, thread, &trainer->replay, replay_window(trainer),
                     sibling_weight(trainer),
                     recipe_stream(&trainer->recipe, STREAM_BATCH, number));
    restore_denormals(mode);
}

/* Early in a run, the average covers only the last twentieth of the steps so far. */
static float averaging_rate(const Schedule *schedule)
{
    return (float)(1 / CLAMP((double)schedule->steps / 20, 1, AVERAGED_STEPS));
}

/* The slow updates start first, and the short ones fill the wait for the last game. Games play with
 * the quantised nets, which the updates leave alone. */
static void update_or_game_task(void *context, int task, int thread)
{
    Trainer *trainer = context;
    int game = task - trainer->first_game;
    if (game >= 0 && game < trainer->games) {
        play_game(trainer, game, &trainer->workers[thread]);
        return;
    }
    double rate = trainer->recipe.rate * schedule_rate(&trainer->schedule);
    unsigned mode = flush_denormals();
    learner_update(trainer->learner, game < 0 ? task : task - trainer->games, (float)rate,
                   averaging_rate(&trainer->schedule));
    restore_denormals(mode);
}

/* An exponential moving average, which starts at the first value. */
static void update_average(double *average, double value, double weight)
{
    *average += *average == 0 ? value : MIN(weight, 1) * (value - *average);
}

/* The figures of a step that are summed over all the processes. */
enum { EXAMPLES, SQUARED_ERROR, SECONDS, CPU_SECONDS, STOPPING, EMPTY_REPLAYS, TOTALS };

static bool collect_games(Trainer *trainer, int games, double totals[TOTALS], Error *error)
{
    Random random = recipe_stream(&trainer->recipe, STREAM_BLIND_SPOTS, trainer->schedule.games);
    for (int game = 0; game < games; game++) {
        const Episode *episode = &trainer->episodes[game];
        if (episode->examples.exhausted)
            return out_of_memory(error);
        replay_add(&trainer->replay, (const Example *)episode->examples.data,
                   episode_size(episode));
        if (!is_warming_up(trainer))
            blind_spots_update(&trainer->blind_spots, trainer->spots_played[game], episode,
                               &random);
        totals[EXAMPLES] += episode_size(episode);
        totals[SQUARED_ERROR] += episode->squared_error;
    }
    totals[STOPPING] = trainer->is_stopping;
    totals[EMPTY_REPLAYS] = trainer->replay.added == 0;
    return true;
}

static void count_step(Trainer *trainer, int64_t games, bool has_learned,
                       const double totals[TOTALS])
{
    Schedule *schedule = &trainer->schedule;
    schedule->games += games;
    schedule->steps += has_learned;
    schedule->positions += (int64_t)totals[EXAMPLES];
    schedule->seconds = totals[SECONDS];
    schedule->cpu_seconds += totals[CPU_SECONDS];
    if (schedule_share(schedule) >= LONGEST_WARM_UP)
        schedule->warm_up_until = 0;

    trainer->model->notes.games += games;
    trainer->model->notes.cpu_seconds += totals[CPU_SECONDS];
    trainer->is_stopping = totals[STOPPING] > 0;
    trainer->fresh_examples += totals[EMPTY_REPLAYS] > 0 ? 0 : (int64_t)totals[EXAMPLES];
    trainer->examples_owed -= has_learned ? totals[EXAMPLES] : 0;
    if (totals[EXAMPLES] > 0) {
        update_average(&trainer->examples_per_game, totals[EXAMPLES] / (double)games,
                       0.01 * (double)games);
        update_average(&trainer->error, totals[SQUARED_ERROR] / totals[EXAMPLES],
                       1e-5 * totals[EXAMPLES]);
    }
}

/* Hands the updated weights to the games. */
static bool publish_weights(Trainer *trainer, Error *error)
{
    Model *model = trainer->model;
    bool needed_floats = model->needs_floats;
    model_requantise(model);
    reset_evaluators(trainer);
    if (trainer->schedule.steps % STEPS_BETWEEN_OVERFLOW_CHECKS != 0)
        return true;
    return check_for_overflow(model, error) &&
           (model->needs_floats == needed_floats || create_evaluators(trainer, error));
}

static void run_side_by_side(Trainer *trainer, int updates, int games)
{
    trainer->first_game = MIN(updates, learner_tasks(trainer->learner).slow);
    trainer->games = games;
    pool_run(trainer->pool, updates + games, update_or_game_task, trainer);
}

/* Games in floats read the very weights that the updates write, and so must wait for them. */
static void update_and_play(Trainer *trainer, int updates, int games)
{
    if (trainer->model->needs_floats) {
        run_side_by_side(trainer, updates, 0);
        updates = 0;
    }
    run_side_by_side(trainer, updates, games);
}

static bool end_distillation(Trainer *trainer, Error *error)
{
    if (!trainer->teacher || schedule_share(&trainer->schedule) < trainer->recipe.distil)
        return true;
    model_destroy(trainer->teacher);
    trainer->teacher = NULL;
    return create_evaluators(trainer, error);
}

/* The replay buffer is not saved, so a resumed run fills some of it again first. */
static bool is_ready_to_learn(const Trainer *trainer)
{
    const Recipe *recipe = &trainer->recipe;
    int64_t earlier_games = trainer->model->notes.games -
                            (int64_t)((double)trainer->fresh_examples / trainer->examples_per_game);
    int64_t fewest = (int64_t)recipe->batch * BATCHES_BEFORE_LEARNING;
    int64_t enough = MAX(MIN(earlier_games, recipe->replay / 4), fewest);
    if (trainer->schedule.leg.games > 0) /* even a short leg should learn something */
        enough = MIN(enough, 8 * trainer->schedule.leg.games);
    return trainer->fresh_examples >= enough;
}

/* Enough to replace the examples that have been learned from. Until learning starts, a step plays
 * at most half of the leg's remaining games, so that some are left to learn in. */
static int64_t games_to_play(const Trainer *trainer, bool learns)
{
    int processes = trainer->cluster->size;
    double wanted =
        (learns ? trainer->examples_owed : trainer->recipe.batch) / trainer->examples_per_game +
        0.5;
    int64_t games =
        (int64_t)CLAMP(wanted, learns ? 0 : processes, (double)MAX_GAMES_PER_STEP * processes);
    int64_t left = schedule_games_left(&trainer->schedule);
    return MIN(games, learns ? left : left - left / 2);
}

bool trainer_step(Trainer *trainer, Error *error)
{
    const Cluster *cluster = trainer->cluster;
    double began = wall_seconds();
    double cpu_began = cpu_seconds();

    /* 1. Work out the gradient of a batch from the replay buffer. */
    bool learns = is_ready_to_learn(trainer);
    if (learns) {
        pool_run(trainer->pool, learner_tasks(trainer->learner).gradients, gradient_task, trainer);
        learner_gather(trainer->learner);
        update_average(&trainer->loss, learner_loss(trainer->learner), 0.01);
        /* A teacher's examples cost less to make than to learn from, so each is used once. */
        trainer->examples_owed +=
            trainer->recipe.batch / (trainer->teacher ? 1 : trainer->recipe.reuse);
    }

    /* 2. Update the weights, and meanwhile play games with the old ones. */
    int64_t games = games_to_play(trainer, learns);
    int own_games = (int)cluster_share(cluster, games);
    assert(own_games <= MAX_GAMES_PER_STEP);
    update_and_play(trainer, learns ? learner_tasks(trainer->learner).updates : 0, own_games);

    /* 3. Hand the new weights to every process, and to the next step's games. */
    if (learns)
        learner_broadcast(trainer->learner, averaging_rate(&trainer->schedule));
    if (learns && !publish_weights(trainer, error))
        return false;

    /* 4. Put the games' examples in the replay buffer, and move the schedule on. */
    double totals[TOTALS] = {0};
    if (!collect_games(trainer, own_games, totals, error))
        return false;
    totals[SECONDS] = cluster->rank == 0 ? trainer->schedule.seconds + wall_seconds() - began : 0;
    totals[CPU_SECONDS] = cpu_seconds() - cpu_began;
    if (cluster->size > 1)
        cluster->add_everywhere(totals, TOTALS);
    count_step(trainer, games, learns, totals);
    return end_distillation(trainer, error);
}
