/* shesh_ask(), and the calls that work on arrays and on memory. */
#include "tests/support/testing.h"

#include "api/shesh.h"
#include "base/os/file.h"

static shesh_error error;
static shesh_net *net;
static shesh_engine *engine;
static char *answer;

static const shesh_board START = {
    {{[6] = 5, [8] = 3, [13] = 5, [24] = 2}, {[6] = 5, [8] = 3, [13] = 5, [24] = 2}}};

static Buffer content_of(const char *path)
{
    Buffer content = {0};
    assert_true(file_read(path, 1 << 20, &content, &(Error){0}));
    return content;
}

static int open_engine(void **state)
{
    (void)state;
    Buffer file = content_of(FIXTURES "/version-2/latest.net");
    shesh_net_read(file.data, file.size, &net, &error);
    buffer_free(&file);
    return shesh_engine_create(net, 1, &engine, &error) ||
           shesh_engine_set(engine, "plies", "0", &error);
}

static int close_engine(void **state)
{
    (void)state;
    shesh_free(answer);
    shesh_engine_destroy(engine);
    shesh_net_close(net);
    return 0;
}

static shesh_status ask(shesh_engine *whom, const char *request, const char *json)
{
    shesh_free(answer);
    return shesh_ask(whom, request, json, NULL, 0, &answer, &error);
}

TEST(a_bad_request_is_refused_with_its_cause)
{
    static const char *const CASES[][3] = {
        {"moev", "{}", "no request 'moev'"},
        {"move", "[1]", "JSON object"},
        {"move", "{\"position\": \"start\"}", "no dice"},
        {"eval", "{\"position\": \"start\", \"plise\": 1}", "unknown key 'plise'"},
        {"rollout", "{\"position\": \"start\", \"save\": \"file\"}", "unknown key 'save'"},
        {"analyze", "{}", "give a match file"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(ask(engine, CASES[i][0], CASES[i][1]), SHESH_BAD_INPUT);
        assert_contains(error.message, CASES[i][2]);
        assert_null(answer);
    }
    assert_int_equal(ask(NULL, "eval", "{\"position\": \"start\"}"), SHESH_BAD_INPUT);
    assert_int_equal(ask(NULL, "show", "{\"position\": \"start\"}"), SHESH_OK);
    assert_int_equal(shesh_net_read("junk", 4, &(shesh_net *){0}, &error), SHESH_BAD_INPUT);
}

TEST(boards_are_evaluated_as_positions_are)
{
    shesh_position *position = NULL;
    shesh_evaluation evaluation;
    shesh_probs probs[2];
    shesh_position_parse("start", &position, &error);
    shesh_evaluate(engine, position, &evaluation, &error);
    assert_int_equal(shesh_evaluate_boards(engine, (shesh_board[]){START, START}, 2, probs, &error),
                     SHESH_OK);
    assert_near(probs[1].win_gammon, evaluation.probs.win_gammon, 0);

    shesh_board crowded[] = {START, START};
    crowded[1].checkers[0][5] = 1;
    assert_int_equal(shesh_evaluate_boards(engine, crowded, 2, probs, &error), SHESH_BAD_INPUT);
    assert_contains(error.message, "board 1");

    assert_string_equal(shesh_engine_warning(engine), "");
    shesh_position_set(position, "triple", "anywhere", &error);
    assert_int_equal(shesh_evaluate(engine, position, &evaluation, &error), SHESH_OK);
    assert_contains(shesh_engine_warning(engine), "trained with --triple standard");
    shesh_position_free(position);
}

TEST(each_checker_turns_on_one_input)
{
    float inputs[MAX_DENSE_INPUTS];
    float total = 0;
    assert_int_equal(shesh_net_input_count(net), 196); /* TD-Gammon's, less the two for the turn */
    assert_int_equal(shesh_net_inputs(net, &START, 1, inputs, &error), SHESH_OK);
    for (int i = 0; i < 196; i++)
        total += inputs[i];
    assert_near(total, 2 * CHECKERS, 0);
    assert_int_equal(ask(engine, "inputs", "{\"position\": \"start\"}"), SHESH_OK);
    assert_contains(answer, "\"version\": 1");
}

TEST(a_match_equity_table_is_read_from_memory)
{
    Buffer table = content_of(FIXTURES "/two-points.xml");
    assert_int_equal(shesh_engine_read_met(engine, table.data, table.size, &error), SHESH_OK);
    assert_int_equal(ask(engine, "met", NULL), SHESH_OK);
    assert_contains(answer, "\"match_length\": 2");
    buffer_free(&table);
}

static int stop_at_three(void *context, double share, long done)
{
    *(double *)context = share;
    return done < 3;
}

TEST(a_watcher_ends_a_rollout_with_what_it_has)
{
    double share = 0;
    shesh_engine_watch(engine, stop_at_three, &share);
    assert_int_equal(ask(engine, "rollout", "{\"position\": \"8:2 / 8:2\", \"trials\": 12}"),
                     SHESH_OK);
    assert_contains(answer, "\"trials\": 3,");
    assert_near(share, 0.25, 0);
    shesh_engine_watch(engine, NULL, NULL);
}

/* The limit has passed by the end of the first trial, on any machine. */
TEST(a_typed_rollout_keeps_to_max_time_as_a_request_does)
{
    shesh_engine *hasty = NULL;
    shesh_position *position = NULL;
    shesh_play play = {.text = "8/5 6/5"};
    shesh_cube cube;
    assert_int_equal(shesh_engine_create(net, 1, &hasty, &error), SHESH_OK);
    assert_int_equal(shesh_position_parse("start 31", &position, &error), SHESH_OK);
    assert_int_equal(shesh_engine_set(hasty, "time", "0.001ms", &error), SHESH_OK);
    assert_int_equal(shesh_roll_out_plays(hasty, position, 3, &play, 1, &error), SHESH_OK);
    assert_string_equal(shesh_engine_warning(hasty), ""); /* "time" is for searches */

    assert_int_equal(shesh_engine_set(hasty, "max-time", "0.001ms", &error), SHESH_OK);
    assert_int_equal(ask(hasty, "rollout", "{\"position\": \"start\", \"trials\": 50}"), SHESH_OK);
    assert_contains(answer, "\"trials\": 1,");
    assert_int_equal(shesh_roll_out_plays(hasty, position, 50, &play, 1, &error), SHESH_OK);
    assert_contains(shesh_engine_warning(hasty), "after 1 of its 50 trials");
    assert_int_equal(shesh_roll_out_cube(hasty, position, 50, &cube, &error), SHESH_OK);
    assert_contains(shesh_engine_warning(hasty), "after 1 of its 50 trials");
    shesh_position_free(position);
    shesh_engine_destroy(hasty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_is_refused_with_its_cause),
        cmocka_unit_test(boards_are_evaluated_as_positions_are),
        cmocka_unit_test(each_checker_turns_on_one_input),
        cmocka_unit_test(a_match_equity_table_is_read_from_memory),
        cmocka_unit_test(a_watcher_ends_a_rollout_with_what_it_has),
        cmocka_unit_test(a_typed_rollout_keeps_to_max_time_as_a_request_does),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
