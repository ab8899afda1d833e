#include "tests/support/testing.h"

#include "apps/arena/arena.h"
#include "eval/position_kind.h"
#include "train/checkpoint.h"
#include "train/games/made_up_starts.h"
#include "train/presets.h"

static Error error;

static Trainer *trained(Recipe recipe, int games, int threads)
{
    Trainer *trainer = trainer_create(&recipe, NULL, NULL, (Parallelism){&ALONE, threads}, &error);
    assert_non_null(trainer);
    if (recipe.siblings > 0) /* a young net would have none */
        trainer->model->notes.games = 20000;
    schedule_begin_leg(&trainer->schedule, (Budget){.games = games});
    while (!trainer_is_done(trainer))
        assert_true(trainer_step(trainer, &error));
    assert_int_equal(trainer->schedule.games, games);
    return trainer;
}

TEST(a_short_run_beats_the_heuristic)
{
    if (is_slow_machine())
        skip();
    Trainer *trainer = trained(recipe_preset(PRESET_TINY), 6000, 2);
    static BotSpec bots[] = {{BOT_NET}, {BOT_HEURISTIC}};
    bots[0].engine = (Engine){trainer->model, &KAZAROSS_XG2, backend_fastest()};
    Arena arena = {{{.cubeless = true},
                    .games = 2000,
                    .threads = 2,
                    .no_luck = true,
                    .referee = bots[0].engine},
                   2,
                   bots};
    assert_true(arena_run(&arena, &error));
    const Tally *points = &arena.duels[0].points_raw;
    print_message("%+.3f +- %.3f points a game\n", points->mean, tally_ci95(points));
    assert_true(points->mean > tally_ci95(points));
    trainer_destroy(trainer);
}

static bool have_same_weights(const Trainer *a, const Trainer *b)
{
    return net_equal(&a->model->main, &b->model->main) &&
           net_equal(&a->model->pruner, &b->model->pruner) &&
           (!knows_score(a->model) || net_equal(&a->model->stakes_net, &b->model->stakes_net));
}

TEST(the_seed_decides_the_weights_on_any_threads)
{
    Recipe recipe = recipe_preset(PRESET_TINY);
    recipe.optimiser = METHOD_SOAP;
    recipe.batch = 2 * SHARD;
    recipe.warm_up_games = 0;
    recipe.siblings = 8;
    recipe.architecture.learns_cube = recipe.architecture.learns_score = true;
    recipe.replay = 4000;
    Trainer *one = trained(recipe, 24, 1);
    Trainer *three = trained(recipe, 24, 3);
    recipe.seed++;
    Trainer *other = trained(recipe, 24, 1);
    assert_true(one->schedule.steps > 0);
    assert_true(have_same_weights(one, three));
    assert_false(have_same_weights(one, other));
    trainer_destroy(one);
    trainer_destroy(three);
    trainer_destroy(other);
}

TEST(a_checkpoint_keeps_the_optimiser)
{
    Trainer *trainer = trained(recipe_preset(PRESET_TINY), 24, 1);
    assert_true(checkpoint_save(trainer, scratch_path("checkpoint"), &error));
    Trainer *loaded = checkpoint_load(scratch_path("checkpoint"), (Parallelism){&ALONE, 2}, &error);
    Buffer before = {0};
    Buffer after = {0};
    checkpoint_pack(trainer, &before);
    checkpoint_pack(loaded, &after);
    assert_true(before.size > 4 * trainer->model->main.weight_count * sizeof(float));
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
    trainer_destroy(trainer);
    trainer_destroy(loaded);
}

TEST(the_rate_rises_and_falls_in_each_leg)
{
    Schedule schedule = {.games = 500, .steps = 900};
    schedule_begin_leg(&schedule, (Budget){.games = 1000});
    assert_near(schedule_rate(&schedule), 0, 0.02);
    schedule.steps += 200;
    schedule.games += 500;
    schedule.seconds += 1e6;
    assert_near(schedule_rate(&schedule), 0.5, 0.01);
    schedule.games += 500;
    assert_near(schedule_rate(&schedule), 0, 0.01);
}

TEST(made_up_starts_are_legal_and_of_every_kind)
{
    Random random = random_stream(9, 0);
    int counts[POSITION_KINDS] = {0};
    for (int i = 0; i < 5000; i++) {
        Board board = made_up_board(&random);
        Board checked = board;
        assert_true(board_complete(&checked, &error) && board_equal(&board, &checked) &&
                    !is_finished(&board));
        counts[position_kind(&board)]++;
    }
    for (int kind = KIND_MIDDLE_GAME; kind < POSITION_KINDS; kind++)
        assert_true(counts[kind] > 10);
}

TEST(made_up_starts_go_beyond_the_listed_styles)
{
    Random random = random_stream(9, 0);
    int crowded_bars = 0;
    for (int i = 0; i < 50000; i++) {
        Board board = made_up_board(&random);
        crowded_bars += board.own.at[BAR] >= 6 && board.opp.at[BAR] >= 6;
    }
    assert_true(crowded_bars > 10);
}

TEST(varied_boards_are_legal_neighbours)
{
    Random random = random_stream(10, 0);
    int changed = 0;
    for (int i = 0; i < 5000; i++) {
        Board board = made_up_board(&random);
        Board varied = varied_board(&board, &random);
        Board checked = varied;
        Board flipped = board_flipped(&varied);
        assert_true(board_complete(&checked, &error) && board_equal(&varied, &checked) &&
                    !is_finished(&varied));
        changed += !board_equal(&varied, &board) && !board_equal(&flipped, &board);
    }
    assert_true(changed > 4000);
}

/* Plays as many games as a net would that is wrong by `gap` in one race, and right elsewhere. */
static int games_from(const Board *wrong, float gap, BlindSpots *spots, Random *random)
{
    int games = 0;
    for (int i = 0; i < 40000; i++) {
        int spot = NO_SPOT;
        Board board = blind_spots_draw(spots, random, &spot);
        Misjudgement found = {board, board_equal(&board, wrong) ? gap : 0};
        games += spot != NO_SPOT && board_equal(&board, wrong);
        blind_spots_update(spots, spot, &(Episode){.start = found, .worst = found}, random);
    }
    return games;
}

TEST(a_blind_spot_is_played_for_as_long_as_it_stays_wrong)
{
    static BlindSpots spots;
    Random random = random_stream(11, 0);
    Board wrong = position_from("12:15 / 12:15").board;
    blind_spots_update(&spots, NO_SPOT, &(Episode){.worst = {wrong, -0.2F}}, &random);
    assert_true(games_from(&wrong, -0.2F, &spots, &random) > 8);
    assert_near(spots.confirmed_gaps[KIND_RACE], 0.2, 1e-6);
    for (int i = 0; i < 3; i++)
        games_from(&wrong, 0, &spots, &random);
    assert_int_equal(games_from(&wrong, 0, &spots, &random), 0);
}

TEST(a_blind_spot_stands_out_from_noise_that_is_larger_than_its_gap)
{
    static BlindSpots spots;
    Random random = random_stream(14, 0);
    Tally is_wrong = {0};
    for (int game = 0; game < 100000; game++) {
        int spot = NO_SPOT;
        Board board = blind_spots_draw(&spots, &random, &spot);
        float gap = pips(&board.own) % 10 == 0 ? 0.1F : 0; /* a tenth of all boards */
        Misjudgement found = {board, gap + 0.5F * (float)(random_uniform(&random) - 0.5)};
        blind_spots_update(&spots, spot, &(Episode){.start = found, .worst = found}, &random);
        if (spot != NO_SPOT && game > 75000)
            tally_add(&is_wrong, gap > 0);
    }
    assert_true(is_wrong.mean > 0.8);
}

TEST(a_sibling_is_drawn_only_after_its_own_example)
{
    enum { CAPACITY = 7, DRAWN = 101 };
    Replay replay;
    Random random = random_stream(14, 0);
    assert_true(replay_create(&replay, CAPACITY, example_size(false), &error));
    for (int game = 0; game < 20; game++) { /* the ring's end comes to part every pair */
        replay_add(&replay, (Example[]){{.possible = {1}}, {.possible = {2}}, {.is_sibling = true}},
                   3);
        const Example *drawn[DRAWN];
        replay_draw(&replay, 1 + game % CAPACITY, &random, DRAWN, drawn);
        assert_false(drawn[0]->is_sibling);
        for (int i = 1; i < DRAWN; i++)
            assert_int_equal(drawn[i]->is_sibling, drawn[i - 1]->possible[0] == 2);
    }
    replay_free(&replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_run_beats_the_heuristic),
        cmocka_unit_test(the_seed_decides_the_weights_on_any_threads),
        cmocka_unit_test(a_checkpoint_keeps_the_optimiser),
        cmocka_unit_test(the_rate_rises_and_falls_in_each_leg),
        cmocka_unit_test(made_up_starts_are_legal_and_of_every_kind),
        cmocka_unit_test(made_up_starts_go_beyond_the_listed_styles),
        cmocka_unit_test(varied_boards_are_legal_neighbours),
        cmocka_unit_test(a_blind_spot_is_played_for_as_long_as_it_stays_wrong),
        cmocka_unit_test(a_blind_spot_stands_out_from_noise_that_is_larger_than_its_gap),
        cmocka_unit_test(a_sibling_is_drawn_only_after_its_own_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
