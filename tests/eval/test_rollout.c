#include "tests/support/testing.h"

#include "engine/formats/notation.h"
#include "eval/net/shipped.h"
#include "eval/rollout/chance_best.h"
#include "eval/rollout/rollout_file.h"
#include "eval/rollout/rollout_result.h"

static Error error;

static void roll(Rollout *rollout, int trials, int threads, bool stops_when_clear)
{
    Searcher *searcher = searcher_create(default_engine(), threads, &error);
    assert_true(rollout_run(rollout, searcher, &(RolloutPlan){trials, stops_when_clear}, &error));
    searcher_destroy(searcher);
}

static void begin_with(Rollout *rollout, const char *text, const char *first, const char *second)
{
    Position position = position_from(text);
    rollout_begin(rollout, &position, (RolloutSettings){.seed = 5, .truncate = 4});
    for (int i = 0; i < 2; i++) {
        Play play;
        assert_true(play_parse(i ? second : first, &position.board, position.dice, &play, &error));
        rollout_add_play(rollout, &play);
    }
}

TEST(a_saved_and_extended_rollout_equals_a_whole_one_on_other_threads)
{
    Rollout whole;
    Rollout part;
    begin_with(&whole, "start 62; match 7; score 2-4", "24/18 13/11", "24/16");
    begin_with(&part, "start 62; match 7; score 2-4", "24/18 13/11", "24/16");
    roll(&whole, 50, 1, false);
    roll(&part, 20, 3, false);
    assert_true(rollout_save(&part, default_engine(), scratch_path("rollout"), &error));
    rollout_free(&part);
    assert_true(rollout_load(&part, default_engine(), scratch_path("rollout"), &error));
    roll(&part, 50, 2, false);
    for (int i = 0; i < 2; i++)
        assert_memory_equal(whole.candidates[i].trials.data, part.candidates[i].trials.data,
                            50 * sizeof(Trial));
    rollout_free(&whole);
    rollout_free(&part);
}

TEST(a_clear_result_stops_early)
{
    Rollout rollout;
    begin_with(&rollout, "start 31", "6/2", "8/5 6/5");
    roll(&rollout, 5000, 2, true);
    int order[MAX_CANDIDATES];
    rank_candidates(&rollout, order);
    assert_int_equal(order[0], 1);
    assert_int_equal(rollout_trials(&rollout), 288);
    rollout_free(&rollout);
}

TEST(the_memo_changes_no_trial)
{
    Position position = position_from("8:2 6:3 5:3 4:2 / 8:2 6:4 5:3 4:2; match 7; score 1-2");
    RolloutSettings settings = {.seed = 1, .early_plies = 1, .early_turns = 1};
    FREED_BY(rollout_free) Rollout remembering;
    rollout_begin(&remembering, &position, settings);
    Rollout forgetting = remembering;
    forgetting.memo = NULL;
    for (int number = 0; number < 2 * 48; number++) {
        Trial first = play_trial(default_searcher(), &remembering, number % 2, number / 2);
        Trial second = play_trial(default_searcher(), &forgetting, number % 2, number / 2);
        assert_memory_equal(&first, &second, sizeof(Trial));
    }
}

/* Made-up trials: a candidate's mean, plus noise of its own, plus noise that all share. */
static Rollout made_up(int count, const double *means, const int *trials, double shared_noise,
                       int seed)
{
    Rollout rollout = {.count = count};
    Random random = random_stream(1, (uint64_t)seed);
    for (int number = 0; number < trials[0]; number++) {
        double shared = shared_noise * random_normal(&random);
        for (int i = 0; i < count; i++) {
            Trial trial = {.equity = (float)(means[i] + shared + 0.1 * random_normal(&random))};
            if (number < trials[i])
                buffer_write(&rollout.candidates[i].trials, &trial, sizeof trial);
        }
    }
    return rollout;
}

TEST(a_dropped_plays_intervals_hold_however_much_the_dice_share)
{
    for (int shared_noise = 0; shared_noise <= 1; shared_noise++) {
        int losses = 0;
        int equities = 0;
        for (int seed = 0; seed < 400; seed++) {
            FREED_BY(rollout_free)
            Rollout rollout =
                made_up(2, (double[]){0, -0.2}, (int[]){720, 144}, shared_noise, seed);
            Standing found = estimate_against(&rollout, 1, 0);
            losses += fabs(found.loss.mean - 0.2) < 1.96 * found.loss.standard_error;
            equities += fabs(found.equity.mean + 0.2) < 1.96 * found.equity.standard_error;
            assert_true(found.loss.standard_error < 0.016);
        }
        assert_in_range(losses, 366, 392);
        assert_in_range(equities, 366, 392);
    }
}

TEST(the_chance_of_being_best_follows_the_paired_gaps)
{
    double chances[MAX_CANDIDATES];
    FREED_BY(rollout_free)
    Rollout rollout = made_up(3, (double[]){0, -0.005, -0.3}, (int[]){360, 360, 144}, 1, 0);
    Estimate gap = estimate_gap(&rollout, 0, 1);
    chances_of_plays(&rollout, chances);
    assert_near(chances[0], erfc(-gap.mean / gap.standard_error / sqrt(2)) / 2, 0.012);
    assert_near(chances[0] + chances[1], 1, 1e-9);

    /* A play that turns into the same game as another shares its chance. */
    Buffer *third = &rollout.candidates[2].trials;
    double alone = chances[0];
    buffer_truncate(third, 0);
    buffer_write(third, rollout.candidates[0].trials.data, 360 * sizeof(Trial));
    chances_of_plays(&rollout, chances);
    assert_near(chances[0], alone / 2, 0.012);
    assert_near(chances[2], alone / 2, 0.012);
}

/* What the statistics promise holds for any net, so a short run tries them with the fast one. */
static Searcher *statistics_searcher(void)
{
    static Searcher *searcher;
    if (!searcher) {
        Engine engine = *default_engine();
        if (!how_many(0, 1))
            engine.model = model_open("fast", &error);
        searcher = searcher_create(&engine, 2, &error);
    }
    return searcher;
}

static Estimate rolled_out(const char *text, RolloutSettings settings, int trials)
{
    Rollout rollout;
    Position position = position_from(text);
    rollout_begin(&rollout, &position, settings);
    rollout.count = 1;
    assert_true(
        rollout_run(&rollout, statistics_searcher(), &(RolloutPlan){.trials = trials}, &error));
    Estimate estimate = estimate_equity(&rollout, CANDIDATE_NO_DOUBLE);
    rollout_free(&rollout);
    return estimate;
}

static void expect_honest_intervals(const char *text, bool no_variance_reduction)
{
    Position position = position_from(text);
    float exact = judge_cube(default_searcher(), &position, &(SearchLimits){0}).no_double;
    int held = 0;
    for (int seed = 0; seed < 100; seed++) {
        Estimate estimate =
            rolled_out(text, (RolloutSettings){seed, .no_tables = true, no_variance_reduction},
                       how_many(144, 324));
        held += fabs(estimate.mean - exact) <= 1.96 * estimate.standard_error;
    }
    print_message("%d of 100: %s\n", held, text);
    assert_in_range(held, 90, 99);
}

TEST(intervals_hold_the_exact_value_95_times_in_100)
{
    if (is_slow_machine())
        skip();
    expect_honest_intervals("6:1 5:1 4:1 2:1 / 6:1 5:1 3:2", false);
    expect_honest_intervals("6:1 5:1 4:1 2:1 / 6:1 5:1 3:2; cubeless", true);
    if (how_many(0, 1)) {
        expect_honest_intervals("6:2 5:1 4:1 2:2 / 6:1 5:2 3:2 1:1", false);
        expect_honest_intervals("6:2 5:1 4:1 2:2 / 6:1 5:2 3:2 1:1; cubeless", false);
    }
}

TEST(variance_reduction_cuts_the_variance_and_keeps_the_mean)
{
    if (is_slow_machine())
        skip();
    int trials = how_many(324, 2592);
    Estimate reduced = rolled_out("start", (RolloutSettings){.seed = 1}, trials);
    Estimate raw = rolled_out("start", (RolloutSettings){.seed = 2, .no_variance_reduction = true},
                              20 * trials);
    print_message("%.4f +- %.4f, and with 20 times the trials but no reduction %.4f +- %.4f\n",
                  reduced.mean, reduced.standard_error, raw.mean, raw.standard_error);
    assert_true(reduced.standard_error < MIN(raw.standard_error, 0.02));
    assert_near(reduced.mean, raw.mean, 3 * hypot(reduced.standard_error, raw.standard_error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_and_extended_rollout_equals_a_whole_one_on_other_threads),
        cmocka_unit_test(a_clear_result_stops_early),
        cmocka_unit_test(the_memo_changes_no_trial),
        cmocka_unit_test(a_dropped_plays_intervals_hold_however_much_the_dice_share),
        cmocka_unit_test(the_chance_of_being_best_follows_the_paired_gaps),
        cmocka_unit_test(intervals_hold_the_exact_value_95_times_in_100),
        cmocka_unit_test(variance_reduction_cuts_the_variance_and_keeps_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
