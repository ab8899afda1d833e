#include "tests/support/testing.h"

#include "engine/formats/notation.h"
#include "eval/bearoff/bearoff.h"
#include "eval/bearoff/effective_pips.h"
#include "eval/deep/deep.h"
#include "eval/rollout/rollout.h"

static const SearchLimits PATIENT = {2, 600, .deep = true};

static CubeDecision solved(const Position *position)
{
    CubeDecision cube = judge_cube_deeply(default_searcher(), position, &PATIENT, ABOUT_EQUITY);
    assert_int_equal(cube.method, BY_EXACT_SOLUTION);
    return cube;
}

static Board random_bearoff(Random *random, int most_checkers)
{
    Board board = {{.at = {CHECKERS}}, {.at = {CHECKERS}}};
    for (int i = 0; i < 2; i++) {
        Side *side = i ? &board.opp : &board.own;
        for (int left = 1 + (int)random_below(random, most_checkers); left > 0; left--) {
            side->at[1 + random_below(random, HOME_POINTS)]++;
            side->at[OFF]--;
        }
    }
    return board;
}

TEST(the_solver_agrees_with_the_two_sided_table)
{
    Random random = random_stream(1, 0);
    for (int i = 0; i < how_many(60, 600); i++) {
        Board board = random_bearoff(&random, TWO_SIDED_CHECKERS);
        Position position = position_of(&board);
        position.cube = (Cube){2, (Owner)(i % OWNERS)};
        CubeDecision table = judge_cube(default_searcher(), &position, &(SearchLimits){0});
        CubeDecision exact = solved(&position);
        assert_near(win_chance(exact.chances), win_chance(table.chances), 1e-4);
        assert_near(exact.no_double, table.no_double, 1e-4);
        assert_near(exact.double_take, table.double_take, 2e-4);
    }
}

TEST(at_any_score_it_agrees_with_a_search_to_the_last_roll)
{
    Random random = random_stream(2, 0);
    for (int i = 0; i < 49; i++) {
        Position position = position_from(i % 2 ? "4:1 2:1 / 3:1 2:1" : "6:1 / 2:2");
        position.score = (Score){7 + (int)random_below(&random, 12), i % 7, i / 7};
        CubeDecision searched =
            judge_cube(default_searcher(), &position, &(SearchLimits){4, .breadth = BREADTH_ALL});
        assert_near(solved(&position).no_double, searched.no_double, 2e-3);
    }
}

TEST(it_goes_past_the_tables)
{
    if (is_slow_machine())
        skip();
    Position position = position_from("6:2 5:2 4:1 3:1 2:1 1:1 / 6:2 5:2 4:2 3:2 2:1");
    assert_near(win_chance(solved(&position).chances), 0.8345, 5e-5);
}

TEST(solved_plays_average_to_the_solved_position)
{
    Position position = position_from("5:2 4:2 2:2 1:1 / 4:3 3:2 1:2; match 7; score 3-1");
    double mean = 0;
    double expected = solved(&position).no_double;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        position.dice = ROLLS[roll];
        const Ranking *ranking =
            rank_plays_deeply(default_searcher(), &position, &PATIENT, NONE_NAMED);
        assert_int_equal(ranking->plays[0].method, BY_EXACT_SOLUTION);
        mean += (double)roll_chance(ROLLS[roll]) * ranking->plays[0].equity;
    }
    assert_near(mean, expected, 1e-5);
}

TEST(a_clear_play_is_not_rolled_out)
{
    Position position = position_from("start 31");
    const Ranking *ranking = rank_plays_deeply(default_searcher(), &position, &PATIENT, NONE_NAMED);
    assert_string_equal(play_text(&ranking->plays[0].play).text, "8/5 6/5");
    assert_int_equal(ranking->plays[0].method, BY_SEARCH);
}

TEST(close_plays_and_a_named_one_are_rolled_out_until_they_separate)
{
    if (is_slow_machine())
        skip();
    Position position = position_from("start 62");
    Play named;
    assert_true(play_parse("13/7 6/4", &position.board, position.dice, &named, &(Error){0}));
    const Ranking *ranking =
        rank_plays_deeply(default_searcher(), &position, &PATIENT, (NamedPlays){&named, 1});
    int place = place_in_ranking(&position.board, ranking, &named);
    assert_string_equal(play_text(&ranking->plays[0].play).text, "24/18 13/11");
    assert_int_equal(ranking->plays[place].method, BY_ROLLOUT);
    assert_false(is_loss_estimated(ranking, place));
    assert_true(ranking->plays[place].standard_error > 0 && play_loss(ranking, place) > 0.05);
    assert_true(is_loss_estimated(ranking, ranking->count - 1));
}

TEST(a_cancelled_rollout_keeps_no_broken_trial)
{
    static const atomic_bool CANCELLED = true;
    Position position = position_from("start");
    Rollout rollout;
    rollout_begin(&rollout, &position, (RolloutSettings){.plies = MAX_PLIES, BREADTH_ALL});
    rollout.cancelled = &CANCELLED; /* a whole trial would take days */
    assert_false(rollout_run(&rollout, default_searcher(), &(RolloutPlan){100}, &(Error){0}));
    assert_int_equal(rollout_trials(&rollout), 0);
    rollout_free(&rollout);
}

TEST(effective_pips_follow_trices_rules_of_thumb)
{
    Board board = position_from("1:10 / 10:3 8:3 6:4 5:3 4:2").board;
    assert_near(effective_pips(&board.own), 7 * 5 + 1, 0.1); /* for five rolls */
    assert_near(effective_pips(&board.opp), pips(&board.opp) + 7.5, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_agrees_with_the_two_sided_table),
        cmocka_unit_test(at_any_score_it_agrees_with_a_search_to_the_last_roll),
        cmocka_unit_test(it_goes_past_the_tables),
        cmocka_unit_test(solved_plays_average_to_the_solved_position),
        cmocka_unit_test(a_clear_play_is_not_rolled_out),
        cmocka_unit_test(close_plays_and_a_named_one_are_rolled_out_until_they_separate),
        cmocka_unit_test(a_cancelled_rollout_keeps_no_broken_trial),
        cmocka_unit_test(effective_pips_follow_trices_rules_of_thumb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
