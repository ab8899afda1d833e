#include "tests/support/testing.h"

#include "engine/formats/notation.h"
#include "eval/net/shipped.h"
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
    assert_int_equal(rollout_trials(&rollout), 144);
    rollout_free(&rollout);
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
        cmocka_unit_test(intervals_hold_the_exact_value_95_times_in_100),
        cmocka_unit_test(variance_reduction_cuts_the_variance_and_keeps_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
