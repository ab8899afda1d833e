/* Each test runs on the processor, and on a GPU too where the build and the machine have one. */
#include "tests/support/testing.h"

#include "apps/arena/arena.h"
#include "engine/odd_boards.h"
#include "eval/net/shipped.h"
#include "nn/learn/backprop.h"
#include "nn/learn/dense_backprop.h"
#include "train/checkpoint.h"
#include "train/gpu/gpu_learner.h"
#include "train/gpu/gpu_trainer.h"
#include "train/gpu/lockstep.h"
#include "train/gpu/open.h"

#include <math.h>

enum { EXAMPLES = 96 };
static const float SPARSITY = 1e-3F;
static const Parallelism TWO_THREADS = {&ALONE, 2};

static Error error;
static const Device *device;

static void *on_device(const void *data, size_t size)
{
    void *memory = device->allocate(size);
    assert_true(device_fetch(device, memory, data, size, &error));
    return memory;
}

static void assert_arrays_near(const float *found, const float *expected, size_t count)
{
    double gap = 0;
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        gap += pow(found[i] - expected[i], 2);
        size += pow(expected[i], 2);
    }
    assert_near(sqrt(gap / size), 0, device == &HOST ? 1e-4 : 0.05);
}

static void fill_batch(const Model *model, Batch *batch, Random *random)
{
    for (int i = 0; i < EXAMPLES; i++) {
        Board board = odd_board(random);
        ActiveInputs active;
        Features features;
        encode_board(&model->encoding, &board, &active);
        compute_features(&board, &features);
        batch_set(batch, i, &active, &features);
    }
}

static void assert_same_outputs(const DenseBatch *dense, const Batch *batch)
{
    static float padded[EXAMPLES][TILE];
    static float found[EXAMPLES][TILE];
    static float expected[EXAMPLES][TILE];
    int rows[EXAMPLES];
    assert_true(device_fetch(device, rows, dense->examples.rows, sizeof rows, &error));
    assert_true(device_fetch(device, padded, dense->examples.outputs, sizeof padded, &error));
    for (int i = 0; i < EXAMPLES; i++) {
        memcpy(found[i], padded[rows[i]], sizeof found[i]);
        memcpy(expected[i], batch_outputs(batch, i), sizeof expected[i]);
    }
    assert_arrays_near((float *)found, (float *)expected, EXAMPLES * TILE);
}

/* The outputs stand for their own derivatives, as in a squared error. */
static void compare_passes(const Architecture *architecture)
{
    Random random = random_stream(1, 0);
    Model *model = model_create(&(ModelNotes){0}, architecture, &error);
    Net *net = &model->main;
    size_t size = net->weight_count * sizeof(float);
    for (size_t i = 0; i < net->weight_count; i++)
        net->weights[i] = 0.2F * random_normal(&random);

    Backprop sparse;
    DenseNet narrow;
    DenseNet wide;
    DenseBatch dense;
    assert_true(backprop_create(&sparse, net, EXAMPLES, &error));
    assert_true(dense_net_create(&narrow, net, true, device, &error));
    assert_true(dense_net_create(&wide, net, false, device, &error));
    assert_true(dense_batch_create(&dense, &narrow, EXAMPLES + 1, &error));
    float *weights = on_device(net->weights, size);
    float *expected = allocate(1, size);
    dense_net_set(&narrow, weights);

    for (int round = 0; round < 2; round++) { /* nothing of the first may be left in the second */
        fill_batch(model, &sparse.batch, &random);
        device->copy(dense.examples.active, sparse.batch.active, EXAMPLES * sizeof(ActiveInputs));
        device->copy(dense.examples.features, sparse.batch.features, EXAMPLES * sizeof(Features));
        batch_forward(&sparse.batch, EXAMPLES);
        assert_true(dense_forward(&dense, EXAMPLES, &error));
        assert_same_outputs(&dense, &sparse.batch);
        double density = 0;
        assert_true(dense_density(&dense, &density, &error));
        assert_near(density, batch_density(&sparse.batch, 0), 0.03);

        memset(expected, 0, size);
        backprop_run(&sparse, SPARSITY, expected);
        dense_backprop(&dense, SPARSITY, &wide, weights);
    }
    assert_true(device_fetch(device, net->weights, weights, size, &error));
    for (const Layer *layer = net->layers; layer < net->layers + net->layer_count; layer++)
        assert_arrays_near(net->weights + layer->offset, expected + layer->offset,
                           layer_size(layer));

    free(expected);
    device->release(weights);
    dense_batch_free(&dense);
    dense_net_free(&narrow);
    dense_net_free(&wide);
    backprop_free(&sparse);
    model_destroy(model);
}

TEST(dense_passes_equal_the_sparse_ones)
{
    compare_passes(&(Architecture){{1, {48}}, .pruner = 16});
    compare_passes(&(Architecture){{1, {32}}, .features = true, .pruner = 16, .patterns = true});
    compare_passes(&(Architecture){{4, {96, 32, 32, 16}}, true, true, 16, true, true, true, true});
}

/* A judge for a built-in net, and the processor's evaluator for the same. */
typedef struct {
    Model *model;
    Learner *learner;
    GpuLearner *gpu;
    Judge *judge;
    Evaluator *evaluator;
} Pair;

static Pair pair_for(const char *weights)
{
    Pair pair = {model_open(weights, &error)};
    Recipe recipe = recipe_preset(PRESET_TINY);
    recipe.batch = SHARD;
    recipe.replay = 1000;
    pair.learner = learner_create(pair.model, &recipe, &ALONE, 1, &error);
    pair.gpu = gpu_learner_create(pair.learner, pair.model, &recipe, device, &error);
    JudgeNets nets = gpu_learner_nets(pair.gpu);
    pair.judge = judge_create(&nets, 1, &error);
    pair.evaluator = evaluator_create(pair.model, backend_fastest(), &error);
    pair.evaluator->reset(pair.evaluator, recipe.rules.triple, false);
    return pair;
}

static void pair_free(Pair *pair)
{
    evaluator_destroy(pair->evaluator);
    judge_destroy(pair->judge);
    gpu_learner_destroy(pair->gpu);
    learner_destroy(pair->learner);
    model_destroy(pair->model);
}

static MoneyValue best_on_the_processor(Evaluator *evaluator, const Board *board,
                                        const PlayList *legal, Filter filter, int *count)
{
    static Play plays[MAX_PLAYS];
    static Evaluation evaluations[MAX_PLAYS];
    evaluator_focus(evaluator, board, MONEY_PRICES);
    *count = shortlist_plays(evaluator, legal, filter, plays);
    evaluate_plays(evaluator, plays, *count, evaluations);
    return value_of_best(board, &(Candidates){plays, evaluations, *count}, true, false);
}

TEST(the_judge_agrees_with_the_evaluator)
{
    enum { BOARDS = 40 };
    static PlayList legal;
    static const Filter FILTER = {3, 0.05F};
    Pair pair = pair_for("default");
    Judge *judge = pair.judge;
    Random random = random_stream(2, 0);
    double gap = 0;
    int other_lengths = 0;
    int boards = is_slow_machine() ? 2 : BOARDS;
    for (int i = 0; i < boards; i++) {
        Board board = odd_board(&random);
        MoneyValue expected[DISTINCT_ROLLS];
        int counts[DISTINCT_ROLLS];
        judge_clear(judge);
        assert_true(judge_has_room_for_a_turn(judge));
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            generate_plays(&board, ROLLS[roll], &legal);
            expected[roll] =
                best_on_the_processor(pair.evaluator, &board, &legal, FILTER, counts + roll);
            assert_int_equal(judge_ask(judge, &board, legal.plays, legal.count, FILTER), roll);
        }
        assert_true(judge_run(judge, &error));
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            MoneyValue found = judge_value_of_best(judge, roll);
            value_add(&found, -1, expected[roll]);
            gap += fabsf(money_equity(found.chances)) + fabsf(found.cubeful.with[OWNER_CENTRE]);
            other_lengths += judge_candidates(judge, roll).count != counts[roll];
        }
    }
    assert_near(gap / (boards * DISTINCT_ROLLS), 0, 0.004);
    assert_in_range(other_lengths, 0, boards);
    pair_free(&pair);
}

/* With the same dice, the two games part only at a near tie. */
TEST(lockstep_teaches_what_self_play_does)
{
    enum { COMPARED = 4 };
    static LockstepPlayer player;
    Pair pair = pair_for("fast");
    player = (LockstepPlayer){pair.judge, {self_player_create(&error), pair.evaluator}};
    Lockstep group;
    assert_true(lockstep_create(&group, 1, &error));
    for (int game = 0; game < (is_slow_machine() ? 1 : 6); game++) {
        GamePlan plan = {{board_start()},
                         {&pair.model->encoding, pair.model->notes.rules.triple, true, 0.3F,
                          .learns_cube = true},
                         random_stream(3, game)};
        group.seats[0].plan = plan;
        do
            assert_true(lockstep_play_round(&group, &player, &error));
        while (group.ending_count == 0);

        Episode *episode = &player.episode;
        self_play(player.actor.player, pair.evaluator, &plan.options, plan.start, &plan.random,
                  episode);
        const Example *found = (Example *)(group.examples.data + group.examples.size);
        const Example *expected = (Example *)(episode->examples.data + episode->examples.size);
        for (int turn = -1; turn >= -COMPARED; turn--) { /* the first turns are written last */
            assert_memory_equal(&found[turn].inputs, &expected[turn].inputs, sizeof(ActiveInputs));
            assert_near(money_equity(found[turn].target.chances),
                        money_equity(expected[turn].target.chances), 0.004);
            assert_near(found[turn].target.corrections.with[OWNER_OWN],
                        expected[turn].target.corrections.with[OWNER_OWN], 0.004);
        }
    }
    lockstep_free(&group);
    free(player.actor.player);
    buffer_free(&player.episode.examples);
    pair_free(&pair);
}

static void train_on_device(Trainer *trainer, int games)
{
    GpuTrainer *gpu = gpu_trainer_create(trainer, device, &error);
    assert_non_null(gpu);
    schedule_begin_leg(&trainer->schedule, (Budget){.games = games});
    while (!trainer_is_done(trainer))
        assert_true(gpu_trainer_step(gpu, &error));
    assert_true(gpu_trainer_hand_back(gpu, &error));
    gpu_trainer_destroy(gpu);
}

static Recipe small_recipe(void)
{
    Recipe recipe = recipe_preset(PRESET_TINY);
    recipe.architecture.hidden = (IntList){2, {64, 16}};
    recipe.architecture.pruner = 16;
    recipe.optimiser = METHOD_SOAP;
    recipe.batch = SHARD;
    recipe.replay = 5000;
    recipe.average_dice = false; /* or it takes a processor minutes */
    recipe.reuse = 1;
    return recipe;
}

TEST(a_short_run_learns_to_play)
{
    if (is_slow_machine())
        skip();
    Recipe recipe = small_recipe();
    Trainer *trainer = trainer_create(&recipe, NULL, TWO_THREADS, &error);
    train_on_device(trainer, 2000);
    static BotSpec bots[] = {{BOT_NET}, {BOT_RANDOM}};
    bots[0].engine = (Engine){trainer->model, &KAZAROSS_XG2, backend_fastest()};
    Arena arena = {{{.cubeless = true},
                    .games = 400,
                    .threads = 2,
                    .no_luck = true,
                    .referee = bots[0].engine},
                   2,
                   bots};
    assert_true(arena_run(&arena, &error));
    const Tally *points = &arena.duels[0].points_raw;
    print_message("%+.3f +- %.3f points a game\n", points->mean, tally_ci95(points));
    assert_true(points->mean > 1.5);
    trainer_destroy(trainer);
}

TEST(a_run_moves_to_the_device_and_back_whole)
{
    Recipe recipe = small_recipe();
    Trainer *trainer = trainer_create(&recipe, NULL, TWO_THREADS, &error);
    train_on_device(trainer, 600);
    assert_true(trainer->schedule.steps > 0);

    Buffer before = {0};
    Buffer after = {0};
    checkpoint_pack(trainer, &before);
    GpuTrainer *gpu = gpu_trainer_create(trainer, device, &error);
    memset(trainer->model->main.weights, 0, sizeof(float));
    assert_true(gpu_trainer_hand_back(gpu, &error));
    checkpoint_pack(trainer, &after);
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);

    buffer_free(&before);
    buffer_free(&after);
    gpu_trainer_destroy(gpu);
    trainer_destroy(trainer);
}

TEST(a_width_that_does_not_tile_is_refused)
{
    Recipe recipe = small_recipe();
    recipe.architecture.hidden.items[1] = 20;
    Trainer *trainer = trainer_create(&recipe, NULL, TWO_THREADS, &error);
    assert_null(gpu_trainer_create(trainer, device, &error));
    assert_contains(error.message, "multiple of 16, not 20");
    trainer_destroy(trainer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_passes_equal_the_sparse_ones),
        cmocka_unit_test(the_judge_agrees_with_the_evaluator),
        cmocka_unit_test(lockstep_teaches_what_self_play_does),
        cmocka_unit_test(a_short_run_learns_to_play),
        cmocka_unit_test(a_run_moves_to_the_device_and_back_whole),
        cmocka_unit_test(a_width_that_does_not_tile_is_refused),
    };
    device = &HOST;
    int failures = cmocka_run_group_tests_name("processor", tests, NULL, NULL);
    if ((device = gpu_open(&error)))
        return failures + cmocka_run_group_tests_name("GPU", tests, NULL, NULL);
    print_message("Not tried on a GPU: %s\n", error.message);
    return failures;
}
