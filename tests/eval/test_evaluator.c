#include "tests/support/testing.h"

#include "engine/formats/position_text.h"
#include "eval/bearoff/bearoff.h"
#include "eval/net/features.h"
#include "eval/net/shipped.h"

static Error error;
static PlayList legal;
static Evaluation evaluations[MAX_PLAYS];
static Evaluation others[MAX_PLAYS];

static void evaluate_all(Evaluator *evaluator, const Position *position, Evaluation *results)
{
    generate_plays(&position->board, position->dice, &legal);
    evaluator_focus(evaluator, &position->board);
    evaluate_plays(evaluator, legal.plays, legal.count, results);
}

enum { EVERY_PART = offsetof(Evaluation, has_traits) + sizeof(bool) };

static void expect_same(const Evaluation *some, const Evaluation *more, int count, size_t size)
{
    for (int i = 0; i < count; i++)
        assert_memory_equal(&some[i], &more[i], size);
}

static Evaluator *evaluator_of_every_head(Backend backend)
{
    Evaluator *evaluator = evaluator_create(default_engine()->model, backend, &error);
    evaluator->reset(
        evaluator,
        (Conditions){.use_tables = true, .score_matters = true, .every_rule_matters = true});
    return evaluator;
}

/* Floats without BLAS are always there, so even a machine with one back end compares two. */
TEST(every_back_end_agrees_with_the_plain_one)
{
    Backend backends[MAX_BACKENDS + 1];
    int count = backends_available(backends);
    backends[count++] = (Backend){"floats", float_evaluator_create};
    Evaluator *plain = evaluator_of_every_head(backends[0]);
    for (const Backend *backend = backends + 1; backend < backends + count; backend++) {
        Evaluator *evaluator = evaluator_of_every_head(*backend);
        Random random = random_stream(10, 0);
        double total = 0;
        int plays = 0;
        for (int i = 0; i < 200; i++) {
            Position position = random_position(&random);
            evaluate_all(plain, &position, evaluations);
            evaluate_all(evaluator, &position, others);
            if (backend->kernels)
                expect_same(evaluations, others, legal.count, EVERY_PART);
            for (int play = 0; play < legal.count; play++, plays++) {
                float gap = money_equity(others[play].chances[HEAD_MONEY]) -
                            money_equity(evaluations[play].chances[HEAD_MONEY]);
                assert_near(gap, 0, 0.03);
                total += fabsf(gap);
                for (int cube = 0; cube < MONEY_CUBES; cube++)
                    assert_near(others[play].corrections.with[cube],
                                evaluations[play].corrections.with[cube], 0.01);
            }
        }
        assert_near(total / plays, 0, 0.002);
        evaluator_destroy(evaluator);
    }
    evaluator_destroy(plain);
}

TEST(a_net_that_overflows_16_bits_is_run_in_floats)
{
    Model *built_in = model_open("fast", &error);
    assert_true(model_save(built_in, scratch_path("net"), &error));
    Model *model = model_load(scratch_path("net"), &error);
    assert_false(model->needs_floats);

    /* The first half of each sum rises far past 16, and the second half takes it all back. */
    const Layer *layer = &model->main.layers[1];
    for (size_t i = 0; i < layer_size(layer); i++)
        model->main.weights[layer->offset + i] = i < layer_size(layer) / 2 ? 1.9F : -1.9F;
    assert_true(model_save(model, scratch_path("net"), &error));
    Model *loud = model_load(scratch_path("net"), &error);
    assert_true(loud->needs_floats);

    Evaluator *fast = evaluator_create(loud, backend_fastest(), &error);
    Evaluator *floats = evaluator_create(loud, (Backend){"floats", float_evaluator_create}, &error);
    Random random = random_stream(14, 0);
    for (int i = 0; i < 50; i++) {
        Position position = random_position(&random);
        evaluate_all(fast, &position, evaluations);
        evaluate_all(floats, &position, others);
        expect_same(evaluations, others, legal.count, MONEY_PART);
    }
    evaluator_destroy(fast);
    evaluator_destroy(floats);
    model_destroy(model);
    model_destroy(built_in);
    model_destroy(loud);
}

TEST(incremental_evaluation_equals_evaluation_from_scratch)
{
    Evaluator *incremental = evaluator_create(default_engine()->model, backend_fastest(), &error);
    Evaluator *scratch = evaluator_create(default_engine()->model, backend_fastest(), &error);
    Random random = random_stream(11, 0);
    for (int i = 0; i < 300; i++) {
        Position position = random_position(&random);
        evaluate_all(incremental, &position, evaluations);
        for (int play = 0; play < legal.count; play++) {
            Board next = board_next(&position.board, &legal.plays[play]);
            Evaluation opponents = evaluate_position(scratch, &next);
            Evaluation evaluation = evaluation_flipped(&opponents);
            expect_same(&evaluation, &evaluations[play], 1, MONEY_PART);
        }
    }
    evaluator_destroy(incremental);
    evaluator_destroy(scratch);
}

/* Each board follows from the last, so that first layers are updated and seldom summed afresh. */
TEST(a_game_of_batches_equals_each_play_alone)
{
    static PlayList alone = {.count = 1};
    static int32_t scores[MAX_PLAYS];
    Evaluator *together = evaluator_of_every_head(backend_fastest());
    Evaluator *fresh = evaluator_of_every_head(backend_fastest());
    Conditions conditions = {.score_matters = true, .every_rule_matters = true};
    together->reset(together, conditions);
    Random random = random_stream(17, 0);
    Position position = position_from("start");
    int scores_compared = 0;
    for (int turn = 0; turn < 300; turn++) {
        position.dice = dice_throw(&random);
        evaluate_all(together, &position, evaluations);
        bool has_scores = together->score(together, &legal, MONEY_PRICES, scores);
        for (int i = 0; i < legal.count; i++) {
            Board after = board_after(&position.board, &legal.plays[i]);
            int32_t score = 0;
            fresh->reset(fresh, conditions);
            evaluator_focus(fresh, &after);
            evaluate_plays(fresh, alone.plays, 1, others);
            expect_same(&evaluations[i], others, 1, EVERY_PART);
            if (has_scores && fresh->score(fresh, &alone, MONEY_PRICES, &score)) {
                assert_int_equal(scores[i], score);
                scores_compared++;
            }
        }
        Board next = board_next(&position.board, &legal.plays[random_below(&random, legal.count)]);
        position.board = is_finished(&next) ? board_start() : next;
    }
    assert_true(scores_compared > 1000);
    evaluator_destroy(together);
    evaluator_destroy(fresh);
}

TEST(softmaxes_follow_the_formula)
{
    enum { COUNT = ALL_RESULTS };
    Random random = random_stream(16, 0);
    float logits[COUNT][RESULTS];
    Chances chances[COUNT];
    Softmax softmaxes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        for (int result = 0; result < RESULTS; result++)
            logits[i][result] = (i % 2 ? 2.0F : 30.0F) * random_normal(&random);
        softmaxes[i] = (Softmax){logits[i], i + 1, &chances[i]};
    }
    run_softmaxes(softmaxes, COUNT);
    for (int i = 0; i < COUNT; i++) {
        double weights[RESULTS];
        double total = 0;
        for (int result = 0; result < RESULTS; total += weights[result++])
            weights[result] = (i + 1) >> result & 1 ? exp((double)logits[i][result]) : 0;
        for (int result = 0; result < RESULTS; result++) {
            assert_near(chances[i].chance[result], weights[result] / total, 1e-5);
            assert_int_equal(chances[i].chance[result] > 0, weights[result] > 0);
        }
    }
}

TEST(chances_are_consistent_at_every_depth)
{
    Random random = random_stream(12, 0);
    for (int i = 0; i < 1500; i++) {
        Position position = random_position(&random);
        position.rules.triple = i % 7 ? TRIPLE_STANDARD : TRIPLE_OFF;
        Chances chances =
            judge_cube(default_searcher(), &position, &(SearchLimits){i % 10 ? i % 2 : 2}).chances;
        const float *chance = chances.chance;
        double total = 0;
        for (int result = 0; result < RESULTS; total += chance[result++])
            assert_true(chance[result] >= 0);
        assert_near(total, 1, 1e-5);
        assert_true(position.board.opp.at[OFF] == 0 ||
                    chance[WIN_GAMMON] + chance[WIN_BACKGAMMON] == 0);
        assert_true(position.board.own.at[OFF] == 0 ||
                    chance[LOSE_GAMMON] + chance[LOSE_BACKGAMMON] == 0);
        assert_true(position.rules.triple != TRIPLE_OFF ||
                    chance[WIN_BACKGAMMON] + chance[LOSE_BACKGAMMON] == 0);
    }
}

TEST(a_gammon_that_the_race_rules_out_is_exactly_zero)
{
    Position position = position_from("6:5 5:5 4:4 / 8:1 6:2 5:2 4:3 3:3 2:2 1:2");
    for (int plies = 0; plies <= 3; plies++) {
        Chances chances = judge_cube(default_searcher(), &position, &(SearchLimits){plies}).chances;
        assert_true(chance_of(chances, PROB_RESULTS[PROB_WIN_GAMMON]) == 0);
    }
}

TEST(race_bounds_never_rule_out_what_the_tables_allow)
{
    Random random = random_stream(13, 0);
    int ruled_out = 0;
    for (int i = 0; i < 100000; i++) {
        Board board = random_board(&random);
        Board next = board_flipped(&board);
        if (!is_bearoff(&board))
            continue;
        Chances chances = chances_flipped(bearoff_chances(&next));
        ResultSet impossible = ALL_RESULTS & ~possible_results(&board, TRIPLE_STANDARD);
        if (chance_of(chances, impossible) > 1e-6)
            fail_msg("%s", checker_list(&board).text);
        ruled_out += impossible >> WIN_SINGLE & 1;
    }
    assert_true(ruled_out > 100);
}

TEST(shots_are_counted_as_the_books_count_them)
{
    static const struct {
        const char *position;
        int throws;
    } CASES[] = {{"7:1 / 24:1", 17},
                 {"2:1 / 24:1", 11},
                 {"13:1 / 24:1", 3},
                 {"8:1 5:2 4:2 / 24:1", 4},
                 {"4:1 / bar:2", 12}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Position position = position_from(CASES[i].position);
        Features features;
        compute_features(&position.board, &features);
        assert_near(features.values[FEATURES_PER_SIDE + FEATURE_SHOTS] * 18.0 / VALUE_SCALE,
                    CASES[i].throws, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_agrees_with_the_plain_one),
        cmocka_unit_test(a_net_that_overflows_16_bits_is_run_in_floats),
        cmocka_unit_test(incremental_evaluation_equals_evaluation_from_scratch),
        cmocka_unit_test(a_game_of_batches_equals_each_play_alone),
        cmocka_unit_test(softmaxes_follow_the_formula),
        cmocka_unit_test(chances_are_consistent_at_every_depth),
        cmocka_unit_test(a_gammon_that_the_race_rules_out_is_exactly_zero),
        cmocka_unit_test(race_bounds_never_rule_out_what_the_tables_allow),
        cmocka_unit_test(shots_are_counted_as_the_books_count_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
