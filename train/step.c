/* One step of training. */
#include "train/trainer.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/denormals.h"
#include "eval/net/overflow.h"
#include "train/distil.h"
#include "train/made_up_starts.h"

static const float WARM_UP_LAMBDA = 0.8F;
static const double LONGEST_WARM_UP = 0.5; /* of the first leg */
enum { GAMES_BEFORE_SIBLINGS = 15000, GAMES_TO_FULL_SIBLINGS = 80000 };
enum { BATCHES_BEFORE_LEARNING = 8, AVERAGED_STEPS = 40, STEPS_BETWEEN_OVERFLOW_CHECKS = 128 };

static bool is_warming_up(const Trainer *trainer)
{
    return trainer->schedule.games < trainer->schedule.warm_up_until;
}

/* A young net must first learn who is winning, which the gaps between siblings do not teach. */
static float sibling_weight(const Trainer *trainer)
{
    int64_t games = trainer->model->notes.games;
    double share = MIN((double)games / GAMES_TO_FULL_SIBLINGS, 1);
    return games < GAMES_BEFORE_SIBLINGS ? 0 : (float)(share * trainer->recipe.siblings);
}

static Start ordinary_start(const Trainer *trainer, Random *random)
{
    int given = (int)(trainer->starts.size / sizeof(Start));
    if (given > 0)
        return ((const Start *)trainer->starts.data)[random_below(random, given)];
    Start start = {starting_board(trainer->recipe.rules.variant)};
    if (trainer->recipe.rules.opening == OPENING_DICE)
        start.dice = dice_throw_opening(random, &(int){0});
    return start;
}

typedef enum { FROM_ORDINARY_START, FROM_MADE_UP_BOARD, FROM_BLIND_SPOT } Origin;

static Origin draw_origin(const Trainer *trainer, Random *random)
{
    const Recipe *recipe = &trainer->recipe;
    double draw = is_warming_up(trainer) ? 1 : random_uniform(random);
    if (draw < recipe->varied_starts)
        return FROM_MADE_UP_BOARD;
    return draw < recipe->varied_starts + recipe->surprise_starts ? FROM_BLIND_SPOT
                                                                  : FROM_ORDINARY_START;
}

static GameOptions options_for_game(const Trainer *trainer, Origin origin)
{
    const Recipe *recipe = &trainer->recipe;
    bool is_odd = origin != FROM_ORDINARY_START;
    GameOptions options = {
        .player = playing_model(trainer),
        .pupil = trainer->model,
        .average_dice = recipe->average_dice,
        .lambda = (float)(is_odd ? recipe->odd_lambda : recipe->lambda),
        .score_lambda = (float)recipe->score_lambda,
        /* Only best play makes a trial of a rollout. */
        .explore = origin == FROM_BLIND_SPOT ? 0 : (float)recipe->explore,
        .plays_for_money = origin == FROM_BLIND_SPOT,
        .pairs_siblings = sibling_weight(trainer) > 0,
        .distrusts_pruner = is_odd,
        .skims_opening = !is_odd && trainer->starts.size == 0,
    };
    if (is_warming_up(trainer)) { /* results must first travel back from the ends of games */
        options.average_dice = false;
        options.lambda = options.score_lambda = WARM_UP_LAMBDA;
    }
    return options;
}

static void play_game(Trainer *trainer, int game, Worker *worker)
{
    const Recipe *recipe = &trainer->recipe;
    Random random = recipe_stream(recipe, STREAM_GAME,
                                  trainer->schedule.games + cluster_item(trainer->cluster, game));
    Origin origin = draw_origin(trainer, &random);
    Start start = {0};
    trainer->spots_played[game] = NO_SPOT;
    if (origin == FROM_ORDINARY_START)
        start = ordinary_start(trainer, &random);
    else if (origin == FROM_MADE_UP_BOARD)
        start.board = made_up_board(&random);
    else
        start.board =
            blind_spots_draw(&trainer->blind_spots, &random, &trainer->spots_played[game]);

    GameOptions options = options_for_game(trainer, origin);
    actor_begin_game(&worker->actor, &options, random);
    if (trainer->teacher)
        distil_game(&worker->actor, start, &trainer->episodes[game]);
    else
        self_play(&worker->actor, &worker->trajectory, start, &trainer->episodes[game]);
}

/* A young net changes quickly, so it learns only from its latest games. */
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

static float averaging(const Schedule *schedule)
{
    return (float)(1 / CLAMP((double)schedule->steps / 20, 1, AVERAGED_STEPS));
}

/* The long updates start first, and the short ones fill the wait for the last game. Games play with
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
                   averaging(&trainer->schedule));
    restore_denormals(mode);
}

static void follow(double *average, double value, double weight)
{
    *average += *average == 0 ? value : MIN(weight, 1) * (value - *average);
}

/* What the processes tell each other after a step. */
enum { EXAMPLES, SQUARED_ERROR, SECONDS, CPU_SECONDS, STOPS, STILL_EMPTY, NEWS };

static bool collect_games(Trainer *trainer, int games, double news[NEWS], Error *error)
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
        news[EXAMPLES] += episode_size(episode);
        news[SQUARED_ERROR] += episode->squared_error;
    }
    news[STOPS] = trainer->is_stopping;
    news[STILL_EMPTY] = trainer->replay.added == 0;
    return true;
}

static void take_in(Trainer *trainer, int64_t games, bool has_learned, const double news[NEWS])
{
    Schedule *schedule = &trainer->schedule;
    schedule->games += games;
    schedule->steps += has_learned;
    schedule->positions += (int64_t)news[EXAMPLES];
    schedule->seconds = news[SECONDS];
    schedule->cpu_seconds += news[CPU_SECONDS];
    if (schedule_share(schedule) >= LONGEST_WARM_UP)
        schedule->warm_up_until = 0;

    trainer->model->notes.games += games;
    trainer->model->notes.cpu_seconds += news[CPU_SECONDS];
    trainer->is_stopping = news[STOPS] > 0;
    trainer->fresh_examples += news[STILL_EMPTY] > 0 ? 0 : (int64_t)news[EXAMPLES];
    trainer->owed -= has_learned ? news[EXAMPLES] : 0;
    if (news[EXAMPLES] > 0) {
        follow(&trainer->examples_per_game, news[EXAMPLES] / (double)games, 0.01 * (double)games);
        follow(&trainer->error, news[SQUARED_ERROR] / news[EXAMPLES], 1e-5 * news[EXAMPLES]);
    }
}

static bool publish(Trainer *trainer, Error *error)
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
    trainer->first_game = MIN(updates, learner_long_updates(trainer->learner));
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
        follow(&trainer->loss, learner_loss(trainer->learner), 0.01);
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
    take_in(trainer, games, learns, news);
    return end_distillation(trainer, error);
}
