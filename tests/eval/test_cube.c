#include "tests/support/testing.h"

#include "eval/cube/janowski.h"
#include "eval/cube/window.h"

#include "eval/play/resignation.h"

static CubeDecision judged(const char *text, int plies)
{
    Position position = position_from(text);
    return judge_cube(default_searcher(), &position, &(SearchLimits){plies});
}

static const char *action_in(const char *text)
{
    CubeDecision decision = judged(text, 2);
    return cube_action_words(&decision);
}

TEST(last_roll_positions_are_exact)
{
    CubeDecision decision = judged("6:1 / 1:1", 0); /* 27 throws of 36 win */
    assert_near(decision.no_double, 0.5, 1e-4);
    assert_near(decision.double_take, 1, 1e-4);
    assert_string_equal(action_in("5:1 2:1 / 1:1"), "double, take");
    assert_string_equal(action_in("5:1 2:1 / 1:1; cube 2; owner me"), "redouble, take");
    assert_string_equal(action_in("4:1 3:1 / 1:1"), "no double");
    assert_string_equal(action_in("4:1 3:1 / 1:1; beavers"), "no double, beaver");
    assert_string_equal(action_in("1:1 / 1:1"), "double, pass");
}

TEST(a_match_uses_the_table)
{
    /* At 3-away each, a last roll with 19 winners, for the cube at 1 and at 2. */
    CubeDecision decision = judged("5:1 2:1 / 1:1; match 5; score 2-2", 2);
    assert_near(decision.no_double, 2.0 / 36, 1e-4);
    assert_near(decision.double_take, 2.0 / 36 * (0.75076 - 0.5) / (0.59947 - 0.5), 1e-3);
    assert_near(match_winning_chance(&KAZAROSS_XG2, (Score){7, 6, 5, true}, 1), 0.67736, 1e-6);
    assert_near(match_winning_chance(&KAZAROSS_XG2, (Score){7, 6, 5, false}, 0), 1 - 0.48803, 1e-6);
}

TEST(after_crawford_the_trailer_doubles_at_once)
{
    assert_string_equal(action_in("start; match 7; score 4-6"), "double, take");
    assert_string_equal(action_in("start; match 7; score 5-6"), "double, pass"); /* the free drop */
    assert_string_equal(action_in("24:2 13:5 8:3 6:5 / 24:2 13:5 8:2 6:4 5:2; match 7; score 5-6"),
                        "double, take");
}

TEST(a_free_double_that_would_be_taken_is_never_held_back)
{
    Random random = random_stream(19, 0);
    for (int i = 0; i < how_many(600, 6000); i++) {
        Board board = random_board(&random);
        Position position = position_of(&board);
        position.score = (Score){9, i % 8, 8};
        SearchLimits limits = {i % 100 == 0 ? 2 : i % 10 == 0};
        CubeDecision decision = judge_cube(default_searcher(), &position, &limits);
        assert_true(decision.no_double <= decision.double_take);
        assert_true(should_double(&decision) || !should_take(&decision));
    }
}

TEST(a_taker_who_redoubles_for_the_match_is_priced_in)
{
    const char *race = "6:5 5:5 4:5 / 8:4 6:4 5:4 4:3";
    char text[128];
    snprintf(text, sizeof text, "%s; match 9; score 5-1; cube 2; owner me", race);
    assert_contains(action_in(race), "double,");
    assert_string_equal(action_in(text), "no redouble");
}

TEST(too_good_unless_the_jacoby_rule_says_cash)
{
    assert_string_equal(action_in("8:1 7:2 6:2 5:2 4:2 3:2 2:2 1:2 / bar:4 13:5 8:3 6:3"),
                        "too good");
    assert_string_equal(action_in("8:1 7:2 6:2 5:2 4:2 3:2 2:2 1:2 / bar:4 13:5 8:3 6:3; jacoby"),
                        "double, pass");
}

TEST(no_correction_makes_a_race_too_good_or_the_cube_a_burden)
{
    static Valuation valuation;
    const char *tables[] = {"start", "start; jacoby", "start; match 7; score 1-2"};
    Random random = random_stream(16, 0);
    for (int i = 0; i < 3000; i++) {
        Position position = position_from(tables[i % COUNT_OF(tables)]);
        Stakes stakes;
        stakes_of(&position, &KAZAROSS_XG2, &stakes);
        valuation_init(&valuation, &stakes, NULL);
        float wins = random_uniform(&random);
        Evaluation evaluation =
            evaluation_of_chances((Chances){{[WIN_SINGLE] = wins, [LOSE_SINGLE] = 1 - wins}});
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            evaluation.corrections.with[cube] = 0.3F * random_normal(&random);
        CubefulValue value;
        value_without_search(&valuation, &(Node){position.board, OWNER_OWN, states_up_to(0)},
                             &evaluation, true, &value);
        const float *with = value.equity;
        for (int owner = 0; owner < OWNERS; owner++)
            assert_near(with[owner], 0, 1 + 1e-6);
        assert_true(with[OWNER_OWN] >= 2 * wins - 1 - 1e-6);
        assert_true(with[OWNER_OPP] <= 2 * wins - 1 + 1e-6);
        assert_true(stakes.jacoby || with[OWNER_OPP] <= with[OWNER_CENTRE]);
        assert_true(stakes.jacoby || with[OWNER_CENTRE] <= with[OWNER_OWN]);
    }
}

/* The formula alone says less where a gammon wins the match, and a redouble would waste it. */
TEST(owning_the_cube_is_never_worse_than_having_none)
{
    const char *owned =
        "13:2 8:3 6:2 5:2 4:2 3:2 2:2 / bar:3 13:4 8:3 6:5; match 13; score 9-2; cube 2; owner me";
    Position position = position_from(owned);
    CubeDecision decision = judged(owned, 0);
    Stakes stakes;
    stakes_of(&position, &KAZAROSS_XG2, &stakes);
    float dead = expected_payoff(decision.chances, stakes.payoffs[OWNER_OWN][0]);
    assert_true(dead > 1 && decision.no_double >= dead);
}

TEST(the_rules_in_force_change_the_equity)
{
    float owned = judged("start; cube 2; owner me", 1).no_double;
    float dead = judged("start; cube 2; owner me; max-cube 2", 1).no_double;
    assert_true(owned > dead + 0.1F);
    assert_near(dead, judged("start; cubeless", 1).no_double, 1e-6);
    assert_true(judged("start; max-cube 2", 1).double_take > judged("start", 1).double_take + 0.1F);
    assert_true(judged("1:4 / bar:3 6:12; cubeless", 1).no_double > 2.5F);
    assert_true(judged("1:4 / bar:3 6:12; cubeless; triple off", 1).no_double <= 2);
}

TEST(words_follow_from_the_equities)
{
    Random random = random_stream(15, 0);
    for (int i = 0; i < 3000; i++) {
        Position position = random_position(&random);
        CubeDecision decision = judge_cube(default_searcher(), &position, &(SearchLimits){i % 2});
        const char *words = cube_action_words(&decision);
        float gain = fminf(decision.double_take, 1) - decision.no_double;
        assert_true(isfinite(gain));
        assert_int_equal(decision.can_double, !why_no_double(&position));
        if (decision.can_double && fabsf(gain) > 1e-5F)
            assert_int_equal(strstr(words, "double, ") != NULL, gain > 0);
        if (decision.can_double && gain > 1e-5F)
            assert_int_equal(strstr(words, "take") != NULL, decision.double_take < 1);
    }
}

static bool accepts(const char *text, int size)
{
    Position position = position_from(text);
    return accepts_resignation(default_searcher(), &position, size);
}

static int resigns(const char *text)
{
    Position position = position_from(text);
    return certain_loss(default_searcher(), &position);
}

TEST(resignations_are_for_the_right_points)
{
    assert_true(accepts("start", SINGLE));
    assert_false(accepts("18:4 6:11 / 2:3 1:3", SINGLE));
    assert_true(accepts("18:4 6:11 / 2:3 1:3", GAMMON));
    assert_true(accepts("18:4 6:11 / 2:3 1:3; match 5; score 0-4", SINGLE));
    assert_int_equal(resigns("6:14 / 1:2"), SINGLE);
    assert_int_equal(resigns("18:4 6:11 / 1:2"), GAMMON);
    assert_int_equal(resigns("20:5 6:10 / 1:2"), BACKGAMMON);
    assert_int_equal(resigns("7:1 6:14 / 1:2"), 0);
    assert_int_equal(resigns("1:4 / 1:2"), 0);
}

static float equity_with_cube(Position position, Owner owner, int plies)
{
    position.cube.owner = owner;
    SearchLimits unpruned = {plies, .breadth = BREADTH_ALL};
    CubeDecision decision = judge_cube(default_searcher(), &position, &unpruned);
    return best_equity(&decision);
}

TEST(at_every_score_the_cube_is_best_owned_and_worst_given_away)
{
    Random random = random_stream(17, 0);
    for (int i = 0; i < 49 * how_many(40, 400); i++) {
        Board board = random_board(&random);
        Position position = position_of(&board);
        position.score = (Score){7, i % 7, i / 7 % 7};
        int plies = i / 49 % 8 == 0;
        float slack = plies ? 0.003F : 1e-5F; /* a look ahead may choose other plays */
        float centred = equity_with_cube(position, OWNER_CENTRE, plies);
        assert_true(equity_with_cube(position, OWNER_OWN, plies) >= centred - slack);
        assert_true(equity_with_cube(position, OWNER_OPP, plies) <= centred + slack);
    }
}

TEST(at_every_score_more_wins_are_worth_more)
{
    Random random = random_stream(18, 0);
    Position position = position_from("start");
    for (int i = 0; i < 49 * 10; i++) {
        Stakes stakes;
        position.score = (Score){7, i % 7, i / 7 % 7};
        stakes_of(&position, &KAZAROSS_XG2, &stakes);
        float won = random_uniform(&random);
        float lost = random_uniform(&random);
        CubefulValue before = {.equity = {-9, -9, -9}};
        for (int percent = 1; percent < 100; percent++) {
            float p = (float)percent / 100;
            Chances chances = {{p * (1 - won), p * won, 0, (1 - p) * (1 - lost), (1 - p) * lost}};
            CubefulValue value;
            value_by_formula(&stakes, states_up_to(0), chances, 0.68F, &value);
            for (int owner = 0; owner < OWNERS; owner++)
                assert_true(value.equity[owner] >= before.equity[owner] - 1e-5);
            before = value;
        }
    }
}

TEST(a_leader_who_needs_a_gammon_plays_on_for_it)
{
    /* Long rollouts give +1.83. */
    assert_near(judged("XGID=aBdBDDC-------a--b-c-bb---:0:0:1:00:5:3:0:7:10", 2).no_double, 1.83,
                0.1);
}

static DoublingWindow doubling_window(const Stakes *stakes, const Board *board, Chances chances)
{
    CubeState kept = cube_state(0, stakes->owner);
    CubefulValue value;
    value_by_formula(stakes, states_up_to(1), chances, cube_efficiency(board), &value);
    CubeDecision decision = cube_decision(stakes, chances, value.equity[kept],
                                          value.equity[after_double(OWNER_OWN, kept)], 0);
    return window_around(stakes, board, &decision);
}

TEST(the_take_point_lies_between_the_dead_and_the_live_cubes)
{
    Stakes stakes;
    Position position = position_from("12:15 / 12:15");
    Chances even = {{[WIN_SINGLE] = 0.5F, [LOSE_SINGLE] = 0.5F}};
    stakes_of(&position, &KAZAROSS_XG2, &stakes);
    DoublingWindow window = doubling_window(&stakes, &position.board, even);
    assert_near(window.take_point, 1 / (4 + 0.68), 0.002); /* Janowski's formula */
    assert_near(window.opens, 0.69, 0.02);
    assert_near(window.closes, 1, 0);

    position.score =
        (Score){7, 5, 5}; /* a pass leaves 2-away 1-away, and a take is for the match */
    stakes_of(&position, &KAZAROSS_XG2, &stakes);
    assert_near(doubling_window(&stakes, &position.board, even).take_point, 1 - 0.67736, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(last_roll_positions_are_exact),
        cmocka_unit_test(a_match_uses_the_table),
        cmocka_unit_test(after_crawford_the_trailer_doubles_at_once),
        cmocka_unit_test(a_free_double_that_would_be_taken_is_never_held_back),
        cmocka_unit_test(a_taker_who_redoubles_for_the_match_is_priced_in),
        cmocka_unit_test(too_good_unless_the_jacoby_rule_says_cash),
        cmocka_unit_test(no_correction_makes_a_race_too_good_or_the_cube_a_burden),
        cmocka_unit_test(owning_the_cube_is_never_worse_than_having_none),
        cmocka_unit_test(the_rules_in_force_change_the_equity),
        cmocka_unit_test(words_follow_from_the_equities),
        cmocka_unit_test(resignations_are_for_the_right_points),
        cmocka_unit_test(at_every_score_the_cube_is_best_owned_and_worst_given_away),
        cmocka_unit_test(at_every_score_more_wins_are_worth_more),
        cmocka_unit_test(a_leader_who_needs_a_gammon_plays_on_for_it),
        cmocka_unit_test(the_take_point_lies_between_the_dead_and_the_live_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
