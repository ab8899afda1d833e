#include "tests/support/testing.h"

#include "engine/game.h"

static int points_for_last_checker(const char *text)
{
    static PlayList legal;
    Game game = game_begin(rules_default(), (Score){0});
    game.now = position_from(text);
    generate_plays(&game.now.board, game.now.dice, &legal);
    game_play(&game, legal.plays);
    game_free(&game);
    assert_int_equal(game.winner, 1);
    return game.points;
}

TEST(wins_count_by_the_table_rules)
{
    assert_int_equal(points_for_last_checker("1:1 / 20:14 21"), 1);
    assert_int_equal(points_for_last_checker("1:1 / 18:15 21"), 2);
    assert_int_equal(points_for_last_checker("1:1 / 19:1 6:14 21"), 3);
    assert_int_equal(points_for_last_checker("1:1 / bar:1 6:14 21; cube 4; owner opp"), 12);
    assert_int_equal(points_for_last_checker("1:1 / 7:1 6:14 21; triple anywhere"), 3);
    assert_int_equal(points_for_last_checker("1:1 / 6:15 21; triple anywhere"), 2);
    assert_int_equal(points_for_last_checker("1:1 / bar:1 6:14 21; triple off"), 2);
    assert_int_equal(points_for_last_checker("1:1 / 18:15 21; jacoby"), 1);
    assert_int_equal(points_for_last_checker("1:1 / 18:15 21; jacoby; cube 2; owner me"), 4);
}

TEST(the_cube_goes_to_the_taker_and_stops_at_its_limit)
{
    Rules rules = rules_default();
    rules.max_cube = 4;
    Game game = game_begin(rules, (Score){0});
    assert_false(game_may_double(&game));
    for (int value = 1; value <= 2; value *= 2) {
        game_play(&game, &(Play){0});
        assert_true(game_may_double(&game));
        game_act(&game, ACTION_DOUBLE);
        assert_int_equal(game_decider(&game), !game.now.seat);
        game_act(&game, ACTION_TAKE);
        assert_int_equal(game.now.cube.value, 2 * value);
        assert_contains(why_no_double(&game.now), "opponent owns");
    }
    game_play(&game, &(Play){0});
    assert_contains(why_no_double(&game.now), "limit");

    game_rewind(&game, 5);
    game_act(&game, ACTION_PASS);
    assert_int_equal(game.points, 2);
    assert_int_equal(game.winner, 0);
    game_free(&game);
}

TEST(the_crawford_game_comes_once)
{
    Score score = score_after((Score){5, 2, 1}, 2);
    assert_true(score.crawford);
    score = score_after(score, -1);
    assert_false(score.crawford);
    assert_false(score_after(score, -2).crawford);
}

TEST(only_a_rerolled_opening_can_be_a_double)
{
    for (Opening opening = OPENING_DICE; opening <= OPENING_REROLL; opening++) {
        int doubles = 0;
        int starts = 0;
        for (uint64_t number = 0; number < 6000; number++) {
            Game game = game_begin((Rules){.opening = opening}, (Score){0});
            game_roll(&game, (Deal){7, number});
            doubles += is_double(game.now.dice);
            starts += game.now.seat;
        }
        assert_near(doubles, opening == OPENING_DICE ? 0 : 1000, opening == OPENING_DICE ? 0 : 100);
        assert_near(starts, 3000, 140);
    }
}

TEST(dice_are_fair)
{
    enum { COUNT = 360000 };
    int counts[DISTINCT_ROLLS] = {0};
    Random random = random_stream(8, 0);
    for (int i = 0; i < COUNT; i++)
        counts[roll_index(dice_throw(&random))]++;
    double chi_squared = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        double expected = COUNT * roll_chance(ROLLS[roll]);
        chi_squared += pow(counts[roll] - expected, 2) / expected;
    }
    assert_near(chi_squared, 20, 18);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wins_count_by_the_table_rules),
        cmocka_unit_test(the_cube_goes_to_the_taker_and_stops_at_its_limit),
        cmocka_unit_test(the_crawford_game_comes_once),
        cmocka_unit_test(only_a_rerolled_opening_can_be_a_double),
        cmocka_unit_test(dice_are_fair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
