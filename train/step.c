/* One step of training. */
#include "train/trainer.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/denormals.h"
#include "eval/net/overflow.h"
#include "train/game_plan.h"
#include "train/progress.h"

enum { STEPS_BETWEEN_OVERFLOW_CHECKS = 128 };

static void play_game(Trainer *trainer, int game, const Actor *actor)
{
    GamePlan plan =
        plan_game(trainer, trainer->schedule.games + cluster_item(trainer->cluster, game));
    trainer->spots_played[game] = plan.spot;
    (trainer->teacher ? distil_game : self_play)(actor->player, actor->evaluator, &plan.options,
                                                 plan.start, &plan.random,
                                                 &trainer->episodes[game]);
}

static void gradient_task(void *context, int task, int thread)
{
    Trainer *trainer = context;
    int64_t number = trainer->schedule.steps * MAX_BATCH + cluster_item(trainer->cluster, task);
    unsigned mode = flush_denormals();
    learner_gradient(trainer->learner, task, thread, &trainer->replay, replay_window(trainer),
                     recipe_stream(&trainer->recipe, STREAM_BATCH, number));
    restore_denormals(mode);
}

/* The long update tasks start first, and games fill the other threads meanwhile. They play with
 * the quantised nets, which the updates leave alone. */
static void update_or_game_task(void *context, int task, int thread)
{
    Trainer *trainer = context;
    if (task >= trainer->updates) {
        play_game(trainer, task - trainer->updates, &trainer->actors[thread]);
        return;
    }
    double rate = trainer->recipe.rate * schedule_rate(&trainer->schedule);
    unsigned mode = flush_denormals();
    learner_update(trainer->learner, task, (float)rate, averaging(&trainer->schedule));
    restore_denormals(mode);
}

static bool collect_games(Trainer *trainer, int games, double news[NEWS], Error *error)
{
    Random random = recipe_stream(&trainer->recipe, STREAM_BLIND_SPOTS, trainer->schedule.games);
    for (int game = 0; game < games; game++) {
        const Episode *episode = &trainer->episodes[game];
        if (episode->examples.exhausted)
            return out_of_memory(error);
        replay_add(&trainer->replay, (const Example *)episode->examples.data,
                   episode_size(episode));
        take_in_game(trainer, trainer->spots_played[game], episode, &random, news);
    }
    news[STOPS] = trainer->is_stopping;
    news[STILL_EMPTY] = trainer->replay.added == 0;
    return true;
}

static bool publish(Trainer *trainer, Error *error)
{
    Model *model = trainer->model;
    bool needed_floats = model->needs_floats;
    model_requantise(model);
    for (int i = 0; i < pool_threads(trainer->pool); i++)
        trainer->actors[i].evaluator->reset(trainer->actors[i].evaluator,
                                            trainer->recipe.rules.triple, true);
    if (trainer->schedule.steps % STEPS_BETWEEN_OVERFLOW_CHECKS != 0)
        return true;
    return check_for_overflow(model, error) &&
           (model->needs_floats == needed_floats || create_actors(trainer, error));
}

/* Games in floats read the very weights that the updates write, and so must wait for them. */
static void update_and_play(Trainer *trainer, int updates, int games)
{
    trainer->updates = updates;
    if (trainer->model->needs_floats) {
        pool_run(trainer->pool, updates, update_or_game_task, trainer);
        trainer->updates = 0;
    }
    pool_run(trainer->pool, trainer->updates + games, update_or_game_task, trainer);
}

static bool end_distillation(Trainer *trainer, Error *error)
{
    if (!trainer->teacher || schedule_share(&trainer->schedule) < trainer->recipe.distil)
        return true;
    model_destroy(trainer->teacher);
    trainer->teacher = NULL;
    return create_actors(trainer, error);
}

static int64_t games_to_play(const Trainer *trainer, bool learns)
{
    int processes = trainer->cluster->size;
    double wanted =
        (learns ? trainer->owed : trainer->recipe.batch) / trainer->examples_per_game + 0.5;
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

    bool learns = is_ready_to_learn(trainer);
    if (learns) {
        pool_run(trainer->pool, learner_gradient_tasks(trainer->learner), gradient_task, trainer);
        learner_gather(trainer->learner);
        take_in_loss(trainer, learner_loss(trainer->learner), learner_density(trainer->learner));
        /* A teacher's examples cost less to make than to learn from, so each is used once. */
        trainer->owed += trainer->recipe.batch / (trainer->teacher ? 1 : trainer->recipe.reuse);
    }
    int64_t games = games_to_play(trainer, learns);
    int own_games = (int)cluster_share(cluster, games);
    update_and_play(trainer, learns ? learner_update_tasks(trainer->learner) : 0, own_games);
    if (learns)
        learner_spread(trainer->learner, averaging(&trainer->schedule));
    if (learns && !publish(trainer, error))
        return false;

    double news[NEWS] = {0};
    if (!collect_games(trainer, own_games, news, error))
        return false;
    news[SECONDS] = cluster->rank == 0 ? trainer->schedule.seconds + wall_seconds() - began : 0;
    news[CPU_SECONDS] = cpu_seconds() - cpu_began;
    if (cluster->size > 1)
        cluster->add_everywhere(news, NEWS);
    take_in_step(trainer, games, learns, news);
    return end_distillation(trainer, error);
}
