#include "train/trainer.h"

#include "base/clock.h"
#include "base/common.h"
#include "train/starts.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static const float WARM_UP_LAMBDA = 0.8F;
static const double LONGEST_WARM_UP = 0.5, TEACHERS_SHARE = 0.05; /* of the first leg */
enum { BATCHES_BEFORE_LEARNING = 8, AVERAGED_STEPS = 40 };

/* Random streams: a kind in the top byte, and a number. */
enum { STREAM_WEIGHTS, STREAM_GAME, STREAM_BATCH };

static Random stream(const Recipe *recipe, uint64_t kind, int64_t number)
{
    return random_stream((uint64_t)recipe->seed, kind << 56 | (uint64_t)number);
}

/* Numbers too small to matter would otherwise slow x86 processors a hundredfold. */
static unsigned flush_denormals(void)
{
#ifdef __SSE__
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | 0x8040);
    return mode;
#else
    return 0;
#endif
}

static void restore_denormals(unsigned mode)
{
#ifdef __SSE__
    _mm_setcsr(mode);
#endif
    (void)mode;
}

static bool seat_actors(Trainer *trainer, Error *error)
{
    const Model *model = trainer->teacher ? trainer->teacher : trainer->model;
    for (int i = 0; i < pool_threads(trainer->pool); i++) {
        Actor *actor = &trainer->actors[i];
        evaluator_destroy(actor->evaluator);
        if (!(actor->evaluator = evaluator_create(model, backend_fastest(), error)) ||
            (!actor->player && !(actor->player = self_player_create(error))))
            return false;
        evaluator_set_rules(actor->evaluator, trainer->recipe.rules.triple, true);
    }
    return true;
}

Trainer *trainer_around(const Recipe *recipe, Model *model, Model *teacher, int threads,
                        Error *error)
{
    Trainer *trainer = allocate(1, sizeof *trainer);
    if (!trainer) {
        model_destroy(model);
        model_destroy(teacher);
        out_of_memory(error);
        return NULL;
    }
    trainer->recipe = *recipe;
    trainer->model = model;
    trainer->teacher = teacher;
    trainer->examples_per_game = 50;
    trainer->actors = allocate(threads, sizeof(Actor));
    if ((trainer->actors || out_of_memory(error)) && recipe_check(recipe, error) &&
        (trainer->pool = pool_create(threads, error)) &&
        (trainer->learner = learner_create(model, recipe, threads, error)) &&
        replay_create(&trainer->replay, recipe->replay, error) && seat_actors(trainer, error))
        return trainer;
    trainer_destroy(trainer);
    return NULL;
}

static void inherit_or_randomise(Net *net, const Net *parent, Random *random)
{
    if (parent && shape_equal(&net->shape, &parent->shape))
        memcpy(net->weights, parent->weights, net->weight_count * sizeof(float));
    else
        net_randomise(net, random);
}

Trainer *trainer_create(const Recipe *recipe, Model *from, int threads, Error *error)
{
    ModelNotes notes = from ? from->notes : (ModelNotes){0};
    notes.inputs = recipe->inputs;
    notes.rules = recipe->rules;
    Model *model = model_create(&notes, &recipe->architecture, error);
    if (!model) {
        model_destroy(from);
        return NULL;
    }
    Random random = stream(recipe, STREAM_WEIGHTS, 0);
    inherit_or_randomise(&model->main, from ? &from->main : NULL, &random);
    inherit_or_randomise(&model->pruner, from ? &from->pruner : NULL, &random);
    model_requantise(model);

    int warm_up = from ? 0 : recipe->warm_up_games;
    if (from && shape_equal(&model->main.shape, &from->main.shape)) {
        model_destroy(from);
        from = NULL;
    }
    Trainer *trainer = trainer_around(recipe, model, from, threads, error);
    if (trainer)
        trainer->schedule.warm_up_until = warm_up;
    return trainer;
}

void trainer_destroy(Trainer *trainer)
{
    if (!trainer)
        return;
    for (int i = 0; trainer->pool && i < pool_threads(trainer->pool); i++) {
        evaluator_destroy(trainer->actors[i].evaluator);
        free(trainer->actors[i].player);
    }
    for (int i = 0; i < MAX_GAMES_PER_STEP; i++)
        buffer_free(&trainer->episodes[i].examples);
    free(trainer->actors);
    pool_destroy(trainer->pool);
    replay_free(&trainer->replay);
    learner_destroy(trainer->learner);
    model_destroy(trainer->model);
    model_destroy(trainer->teacher);
    free(trainer);
}

static bool is_warming_up(const Trainer *trainer)
{
    return trainer->schedule.games < trainer->schedule.warm_up_until;
}

static Board choose_start(const Trainer *trainer, Random *random, Dice *dice)
{
    const Recipe *recipe = &trainer->recipe;
    double draw = is_warming_up(trainer) ? 1 : random_uniform(random);
    int surprises = (int)MIN(trainer->surprises_seen, SURPRISES);
    if (draw < recipe->varied_starts)
        return varied_start(random);
    if (draw < recipe->varied_starts + recipe->surprise_starts && surprises > 0)
        return trainer->surprises[random_below(random, surprises)];

    int starter = 0;
    if (recipe->rules.opening == OPENING_DICE)
        *dice = dice_throw_opening(random, &starter);
    return board_start();
}

static void play_game(Trainer *trainer, int game, const Actor *actor)
{
    const Recipe *recipe = &trainer->recipe;
    Lesson lesson = {&trainer->model->encoding, recipe->rules.triple, recipe->average_dice,
                     (float)recipe->lambda, (float)recipe->explore};
    if (is_warming_up(trainer)) { /* results must first travel back from the ends of games */
        lesson.average_dice = false;
        lesson.lambda = WARM_UP_LAMBDA;
    }
    Random random = stream(recipe, STREAM_GAME, trainer->schedule.games + game);
    Dice dice = {0};
    Board start = choose_start(trainer, &random, &dice);
    self_play(actor->player, actor->evaluator, &lesson, start, dice, &random,
              &trainer->episodes[game]);
}

static void gradient_task(void *context, int task, int thread)
{
    Trainer *trainer = context;
    const Recipe *recipe = &trainer->recipe;
    /* A young net changes quickly, so it learns only from its latest games. */
    int64_t window = MAX(trainer->schedule.positions / 16, recipe->batch * BATCHES_BEFORE_LEARNING);
    if (trainer->model->notes.games > trainer->schedule.games)
        window = recipe->replay;
    Random random = stream(recipe, STREAM_BATCH, trainer->schedule.steps * MAX_BATCH + task);
    unsigned mode = flush_denormals();
    learner_gradient(trainer->learner, task, thread, &trainer->replay, window, random);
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
    double averaged_steps = CLAMP((double)trainer->schedule.steps / 20, 1, AVERAGED_STEPS);
    unsigned mode = flush_denormals();
    learner_update(trainer->learner, task, (float)rate, (float)(1 / averaged_steps));
    restore_denormals(mode);
}

static void follow(double *average, double value, double weight)
{
    *average += *average == 0 ? value : weight * (value - *average);
}

static bool collect_games(Trainer *trainer, int games, Error *error)
{
    for (int game = 0; game < games; game++) {
        const Episode *episode = &trainer->episodes[game];
        int size = episode_size(episode);
        if (episode->examples.exhausted)
            return out_of_memory(error);
        replay_add(&trainer->replay, (const Example *)episode->examples.data, size);
        trainer->surprises[trainer->surprises_seen++ % SURPRISES] = episode->surprise;
        trainer->schedule.positions += size;
        trainer->owed -= trainer->updates > 0 ? size : 0;
        follow(&trainer->examples_per_game, size, 0.01);
        follow(&trainer->error, episode->squared_error / trainer->examples_per_game, 0.0005);
    }
    trainer->schedule.games += games;
    trainer->model->notes.games += games;
    return true;
}

static bool publish(Trainer *trainer, Error *error)
{
    double share = schedule_share(&trainer->schedule);
    if (share >= LONGEST_WARM_UP)
        trainer->schedule.warm_up_until = 0;
    model_requantise(trainer->model);
    for (int i = 0; i < pool_threads(trainer->pool); i++)
        evaluator_forget(trainer->actors[i].evaluator);
    if (!trainer->teacher || share < TEACHERS_SHARE)
        return true;
    model_destroy(trainer->teacher);
    trainer->teacher = NULL;
    return seat_actors(trainer, error);
}

bool trainer_step(Trainer *trainer, Error *error)
{
    const Recipe *recipe = &trainer->recipe;
    Schedule *schedule = &trainer->schedule;
    double began = wall_seconds();
    double cpu_began = cpu_seconds();

    /* The replay buffer is not saved, so a resumed run fills it again first. */
    int64_t enough = CLAMP(trainer->model->notes.games, recipe->batch * BATCHES_BEFORE_LEARNING,
                           MAX(recipe->replay / 4, recipe->batch));
    bool learns = trainer->updates > 0 || trainer->replay.added >= enough;
    if (learns) {
        pool_run(trainer->pool, learner_gradient_tasks(trainer->learner), gradient_task, trainer);
        follow(&trainer->loss, learner_loss(trainer->learner), 0.01);
        trainer->updates = learner_update_tasks(trainer->learner);
        trainer->owed += recipe->batch / recipe->reuse;
    }
    double wanted = (learns ? trainer->owed : recipe->batch) / trainer->examples_per_game + 0.5;
    int games =
        (int)MIN((int64_t)CLAMP(wanted, 0, MAX_GAMES_PER_STEP), schedule_games_left(schedule));
    pool_run(trainer->pool, trainer->updates + games, update_or_game_task, trainer);
    schedule->steps += learns;
    bool ok = collect_games(trainer, games, error) && publish(trainer, error);

    double cpu_spent = cpu_seconds() - cpu_began;
    schedule->seconds += wall_seconds() - began;
    schedule->cpu_seconds += cpu_spent;
    trainer->model->notes.cpu_seconds += cpu_spent;
    return ok;
}
