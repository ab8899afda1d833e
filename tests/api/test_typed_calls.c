/* The calls of shesh.h that answer in structs, through the shared library. */
#include "tests/support/testing.h"

#include "api/shesh.h"
#include "base/os/thread.h"

#include <pthread.h>
#include <unistd.h>

static shesh_error error;
static shesh_net *net;
static shesh_engine *engine;
static shesh_position *position;

static void set_up(const char *text)
{
    if (!net) {
        assert_int_equal(shesh_net_open(NULL, &net, &error), SHESH_OK);
        assert_int_equal(shesh_engine_create(net, 2, &engine, &error), SHESH_OK);
    }
    shesh_position_free(position);
    assert_int_equal(shesh_position_parse(text, &position, &error), SHESH_OK);
}

TEST(it_answers_as_the_search_does)
{
    shesh_play plays[2];
    int count = 0;
    set_up("start 31");
    assert_int_equal(shesh_rank_plays(engine, position, plays, 2, &count, &error), SHESH_OK);
    Position inner = position_from("start 31");
    assert_near(
        plays[0].equity,
        rank_plays(default_searcher(), &inner, &(SearchLimits){2}, NONE_NAMED)->plays[0].equity, 0);
    assert_string_equal(plays[0].text, "8/5 6/5");
    assert_int_equal(plays[0].steps[1][0], 6);
    assert_int_equal(count, 16);
    assert_int_equal(shesh_legal_plays(position, NULL, 0, &count, NULL), SHESH_OK);
    assert_int_equal(count, 16);
}

TEST(the_fast_net_opens_by_name)
{
    shesh_net *fast = NULL;
    shesh_engine *quick = NULL;
    shesh_play plays[2];
    int count = 0;
    set_up("start 31");
    assert_int_equal(shesh_net_open("fast", &fast, &error), SHESH_OK);
    assert_int_equal(shesh_engine_create(fast, 1, &quick, &error), SHESH_OK);
    assert_int_equal(shesh_rank_plays(quick, position, &plays[0], 1, &count, &error), SHESH_OK);
    assert_int_equal(shesh_rank_plays(engine, position, &plays[1], 1, &count, &error), SHESH_OK);
    assert_string_equal(plays[0].text, "8/5 6/5");
    assert_true(plays[0].equity != plays[1].equity);
    shesh_engine_destroy(quick);
    shesh_net_close(fast);
}

TEST(a_whole_game_can_be_played_at_a_level)
{
    Random random = random_stream(19, 0);
    shesh_position_info info = {0};
    set_up("start");
    assert_int_equal(shesh_engine_set(engine, "level", "casual", &error), SHESH_OK);
    assert_int_equal(shesh_position_double_and_take(position, &error), SHESH_OK);
    while (info.points_won == 0) {
        shesh_play play;
        Dice dice = dice_throw(&random);
        assert_int_equal(shesh_position_roll(position, dice.low, dice.high, &error), SHESH_OK);
        assert_int_equal(shesh_choose_play(engine, position, &play, &error), SHESH_OK);
        assert_int_equal(shesh_position_play(position, play.text, &error), SHESH_OK);
        shesh_position_describe(position, &info);
    }
    assert_int_equal(info.checkers[1][SHESH_OFF], 15);
    assert_int_equal(info.points_won % 2, 0);
}

TEST(cubes_and_rollouts)
{
    shesh_cube cube;
    shesh_evaluation evaluation;
    shesh_play plays[] = {{"5/2"}, {"2/off 5/4"}};
    set_up("5:1 2:1 / 1:1");
    assert_int_equal(shesh_judge_cube(engine, position, &cube, &error), SHESH_OK);
    assert_string_equal(cube.action, "double, take");
    assert_int_equal(shesh_roll_out_cube(engine, position, 72, &cube, &error), SHESH_OK);
    assert_near(cube.double_take, 4.0 / 36, 1e-4);
    assert_int_equal(shesh_position_set(position, "match", "1", &error), SHESH_OK);
    assert_int_equal(shesh_evaluate(engine, position, &evaluation, &error), SHESH_OK);
    assert_near(evaluation.mwc, 19.0 / 36, 1e-4);
    set_up("5:1 2:1 / 6:2 21");
    assert_int_equal(shesh_roll_out_plays(engine, position, 72, plays, 2, &error), SHESH_OK);
    assert_true(plays[1].probs.win > plays[0].probs.win);
    assert_string_equal(plays[1].text, "5/4 2/off");
}

TEST(a_copy_is_played_on_its_own_and_a_level_handles_the_cube)
{
    shesh_position *copy = NULL;
    shesh_cube cube;
    set_up("2:1 1:1 / 6:3");
    assert_int_equal(shesh_engine_set(engine, "level", "master", &error), SHESH_OK);
    assert_int_equal(shesh_position_copy(position, &copy, &error), SHESH_OK);
    assert_int_equal(shesh_position_double_and_take(copy, &error), SHESH_OK);
    assert_int_equal(shesh_choose_cube(engine, copy, &cube, &error), SHESH_BAD_INPUT);
    assert_int_equal(shesh_position_set(position, "match", "7", &error), SHESH_OK);
    assert_int_equal(shesh_choose_cube(engine, position, &cube, &error), SHESH_OK);
    assert_false(cube.should_take);
    assert_near(cube.probs.win, 1, 1e-4);
    shesh_position_free(copy);
}

TEST(the_version_and_the_statuses_have_names)
{
    assert_string_equal(shesh_version(), SHESH_VERSION);
    assert_string_equal(shesh_status_name(SHESH_CANCELLED), "cancelled");
    assert_string_equal(shesh_status_name(SHESH_BAD_INPUT), "bad input");
}

TEST(errors_have_a_status_and_a_message_and_change_nothing)
{
    shesh_position *other = NULL;
    shesh_net *missing = NULL;
    shesh_cube cube;
    shesh_position_info info;
    set_up("start");
    assert_int_equal(shesh_position_parse("nonsense", &other, &error), SHESH_BAD_INPUT);
    assert_int_equal(shesh_net_open("/no/such.net", &missing, NULL), SHESH_BAD_INPUT);
    assert_int_equal(shesh_judge_cube(NULL, position, &cube, &error), SHESH_BAD_INPUT);
    assert_int_equal(shesh_engine_set(engine, "plies", "9", &error), SHESH_BAD_INPUT);
    assert_int_equal(shesh_position_set(position, "cube", "3", &error), SHESH_BAD_INPUT);
    assert_contains(error.message, "power of two");
    shesh_position_describe(position, &info);
    assert_int_equal(info.cube, 1);
}

static void *cancel_soon(void *unused)
{
    usleep(20000);
    shesh_engine_cancel(engine);
    return unused;
}

TEST(a_long_call_can_be_cancelled)
{
    pthread_t thread;
    shesh_cube cube;
    set_up("start");
    thread_start(&thread, cancel_soon, NULL);
    assert_int_equal(shesh_roll_out_cube(engine, position, 1000000, &cube, &error),
                     SHESH_CANCELLED);
    pthread_join(thread, NULL);
    assert_int_equal(shesh_judge_cube(engine, position, &cube, &error), SHESH_OK);
}

static void *evaluate_twice(void *result)
{
    shesh_engine *own = NULL;
    shesh_engine_create(net, 1, &own, NULL);
    shesh_evaluate(own, position, result, NULL);
    shesh_evaluate(engine, position, (shesh_evaluation *)result + 1, NULL);
    shesh_engine_destroy(own);
    return NULL;
}

TEST(threads_share_a_net_a_position_and_even_an_engine)
{
    pthread_t threads[6];
    shesh_evaluation results[6][2] = {0};
    set_up("start");
    for (int i = 0; i < COUNT_OF(threads); i++)
        thread_start(&threads[i], evaluate_twice, results[i]);
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2 * COUNT_OF(threads); i++)
        assert_true(results[i / 2][i % 2].equity == results[0][0].equity &&
                    results[0][0].equity > 0);
}

/* Every board gets the chance of winning in `context`; a negative one is a failure. */
static int judge_alike(void *context, const shesh_board *boards, size_t count, shesh_probs *probs)
{
    double win = *(const double *)context;
    for (size_t i = 0; i < count; i++)
        probs[i] = (shesh_probs){.win = boards[i].checkers[0][SHESH_OFF] == 0 ? win : 1};
    return win >= 0;
}

TEST(an_evaluator_takes_the_nets_place_and_may_fail)
{
    shesh_engine *own = NULL;
    shesh_evaluation evaluation;
    double win = -1;
    set_up("start");
    shesh_engine_create(net, 2, &own, NULL);
    assert_int_equal(shesh_engine_use_evaluator(own, NULL, NULL, &error), SHESH_BAD_INPUT);
    assert_int_equal(shesh_engine_use_evaluator(own, judge_alike, &win, &error), SHESH_OK);
    assert_int_equal(shesh_evaluate(own, position, &evaluation, &error), SHESH_FAILED);
    assert_string_equal(error.message, "the evaluator failed");
    win = 0.75;
    assert_int_equal(shesh_evaluate(own, position, &evaluation, &error), SHESH_OK);
    assert_float_equal(evaluation.probs.win, win, 1e-5); /* two plies bring the same side back */
    shesh_engine_destroy(own);
}

TEST(a_copy_of_a_match_outlives_it_and_tries_actions)
{
    shesh_match *match = NULL;
    shesh_match *copy = NULL;
    shesh_attempt attempt;
    char text[64];
    const unsigned char make_five_point[] = {6 * 7 + 2, 6 * 5};
    shesh_match_create("{\"position\": \"start 31\"}", &match, NULL);
    assert_int_equal(shesh_match_copy(match, &copy, &error), SHESH_OK);
    shesh_match_free(match);
    assert_int_equal(shesh_match_try(copy, make_five_point, 2, &attempt, &error), SHESH_OK);
    shesh_match_name(copy, attempt.choice, text, NULL);
    assert_string_equal(text, "8/5 6/5");
    assert_int_equal(shesh_match_try(copy, (unsigned char[]){255}, 1, &attempt, &error),
                     SHESH_BAD_INPUT);
    shesh_match_free(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_answers_as_the_search_does),
        cmocka_unit_test(the_fast_net_opens_by_name),
        cmocka_unit_test(a_whole_game_can_be_played_at_a_level),
        cmocka_unit_test(cubes_and_rollouts),
        cmocka_unit_test(a_copy_is_played_on_its_own_and_a_level_handles_the_cube),
        cmocka_unit_test(the_version_and_the_statuses_have_names),
        cmocka_unit_test(errors_have_a_status_and_a_message_and_change_nothing),
        cmocka_unit_test(an_evaluator_takes_the_nets_place_and_may_fail),
        cmocka_unit_test(a_copy_of_a_match_outlives_it_and_tries_actions),
        cmocka_unit_test(a_long_call_can_be_cancelled),
        cmocka_unit_test(threads_share_a_net_a_position_and_even_an_engine),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    shesh_position_free(position);
    shesh_engine_destroy(engine);
    shesh_net_close(net);
    return failures;
}
