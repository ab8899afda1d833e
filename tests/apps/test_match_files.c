#include "tests/support/testing.h"

#include "apps/arena/bot_spec.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/matches/sgf.h"
#include "engine/formats/xgid.h"
#include "eval/cube/met_file.h"
#include "eval/play/table.h"

#define HEAD "5 point match\n Game 1\n A b : 0     C 2 : 0\n"
#define GAP "                              "

static Error error;
static Match match;

static const Game *read_game(const char *text)
{
    match_free(&match);
    if (!match_read((Reader){text, strlen(text)}, "", &match, &error))
        fail_msg("%s", error.message);
    return match_game(&match, 0);
}

static void expect_same(const Match *a, const Match *b)
{
    assert_string_equal(a->names[1], b->names[1]);
    assert_int_equal(match_game_count(a), match_game_count(b));
    for (int number = 0; number < match_game_count(a); number++) {
        const Game *first = match_game(a, number);
        const Game *second = match_game(b, number);
        assert_int_equal(first->winner, second->winner);
        assert_int_equal(first->points, second->points);
        assert_int_equal(game_length(first), game_length(second));
        for (int i = 0; i < game_length(first); i++) {
            assert_int_equal(game_action(first, i)->kind, game_action(second, i)->kind);
            assert_string_equal(gnubg_id(&game_action(first, i)->position).text,
                                gnubg_id(&game_action(second, i)->position).text);
        }
    }
}

static void expect_round_trips(const Match *original)
{
    for (int as_sgf = 0; as_sgf < 2; as_sgf++) {
        Buffer text = {0};
        Match copy;
        (as_sgf ? sgf_write : mat_write)(original, &text);
        if (!match_read((Reader){text.data, text.size}, "", &copy, &error))
            fail_msg("%s", error.message);
        expect_same(original, &copy);
        match_free(&copy);
        buffer_free(&text);
    }
}

TEST(played_matches_read_back)
{
    Bot *bot = bot_create(&(BotSpec){.strength.noise = 0.3, .engine = *default_engine()},
                          rules_default(), &error);
    for (uint64_t number = 0; number < 60; number++) {
        Match played = {.length = (int)number % 3 * 3,
                        .rules = {.beavers = number % 3 == 0, .jacoby = number % 6 == 0}};
        assert_true(table_play(&(Table){{bot, bot}, {"Wins 31", "<b>]\\ \xd7\x90"}}, &played, NULL,
                               (Deal){1, number}, &error));
        expect_round_trips(&played);
        match_free(&played);
    }
    bot_destroy(bot);
}

TEST(columns_may_be_anywhere)
{
    const char *spellings[] = {
        HEAD "  1)" GAP "41: 13/9 24/23\n  2) 65: 24/13      42: 8/4 6/4\n  3)  Doubles => 2   "
             "Drops\n      Wins 1 point\n",
        "A title\n" HEAD
        "1) 41: 13/9 24/23\n2) 65: 24/18 18/13 42: 8/4 6/4\n3) DOUBLES => 2 PASSES\nwins 1 points",
        HEAD
        "1)\t\t41: 24/23 13/9\r\n\r\n2)\t65: 24/1342: 6/4 8/4   3) Doubles => 2\tDrops\r\n4)\r\n",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        const Game *game = read_game(spellings[i]);
        assert_string_equal(match.names[1], "C 2");
        assert_int_equal(game_action(game, 0)->seat, 1);
        assert_int_equal(game_rolls(game), 3);
        assert_int_equal(game->winner, 0);
        assert_int_equal(game->points, 1);
    }
}

TEST(a_game_goes_on_after_an_illegal_play)
{
    const Game *game =
        read_game(HEAD "1) 31: 8/5 6/5   42: 13/9 13/10\n2) 61: 13/7 8/7   21: 10/9 13/11\n");
    assert_int_equal(game_action(game, 1)->kind, ACTION_ILLEGAL);
    assert_int_equal(game_action(game, 3)->kind, ACTION_PLAY);
    assert_false(game_is_over(game));
    expect_round_trips(&match);
}

TEST(after_an_unrecorded_play_the_result_still_counts)
{
    const Game *game =
        read_game(HEAD "1) 31: 8/5 6/5   42: ????\n2) 61: 13/7 8/7    Wins 4 point\n");
    assert_int_equal(game_action(game, 1)->kind, ACTION_UNRECORDED);
    assert_true(game_action(game, 2)->is_board_lost);
    assert_true(game->resigned);
    assert_int_equal(game->winner, 1);
    assert_int_equal(game->points, 4);
}

TEST(beavers_and_raccoons_raise_the_cube)
{
    const Game *game = read_game("0 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5  Doubles => "
                                 "2\n2) Beavers => 4  Raccoons => 8\n3)" GAP "42: 8/4 6/4\n");
    assert_int_equal(game->now.cube.value, 8);
    assert_int_equal(game->now.cube.owner, OWNER_OWN);
    assert_int_equal(game->now.seat, 0);
    expect_round_trips(&match);
}

TEST(a_raccoon_to_the_largest_cube_is_read_back)
{
    Buffer text = {0};
    buffer_print(&text, "0 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5  Doubles => 2\n"
                        "2) Beavers => 4\n");
    for (int cube = 8; cube <= LARGEST_CUBE / 2; cube *= 2)
        buffer_print(&text, "3)" GAP "Raccoons => %d\n", cube);
    assert_int_equal(read_game(buffer_text(&text))->now.cube.value, LARGEST_CUBE / 2);
    expect_round_trips(&match);
    buffer_free(&text);
}

TEST(a_name_does_not_make_a_mat_file_sgf)
{
    read_game("5 point match\nGame 1\n(;A[b] : 0  B : 0\n1) 31: 8/5 6/5\n");
    assert_string_equal(match.names[0], "(;A[b]");
    expect_round_trips(&match);
    read_game("5 point match\nGAME 1 \n\n(;A[b] : 0  B : 0 \n1) 31: 8/5 6/5\n");
    assert_string_equal(match.names[0], "(;A[b]");
    assert_int_equal(game_rolls(read_game("Game 1\n(;GM[6]MI[length:5];B[41ablp])")), 1);
}

TEST(dice_before_an_edit_are_void_where_no_roll_may_come)
{
    static const char *const GAMES[] = {
        "(;GM[6];B[41ablp];PL[W]AE[a:y]AW[b];DI[66];PL[B]AE[a:y]AW[b]AB[h])",
        "(;GM[6];B[41ablp];W[double];DI[66];PL[B]AE[a:y]AW[b]AB[h])",
        "(;GM[6];B[41ablp];W[double];B[drop];DI[66];PL[B]AE[a:y]AW[b]AB[h])",
    };
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        assert_int_equal(game_rolls(read_game(GAMES[i])), 1);
        expect_round_trips(&match);
    }
}

TEST(a_play_that_is_not_known_does_not_end_the_game)
{
    const Game *game = read_game("(;GM[6];PL[B]AE[a:y]AW[b]AB[x];PL[B]DI[11];PL[B]DI[43])");
    assert_int_equal(game_rolls(game), 2);
    expect_round_trips(&match);
}

TEST(an_edit_after_an_unrecorded_opening_roll_keeps_that_roll)
{
    Buffer text = {0};
    read_game("(;GM[6];B[21];PL[B]AE[a:y]AB[x][w]AW[a][b])");
    sgf_write(&match, &text);
    assert_int_equal(game_rolls(read_game(buffer_text(&text))), 1);
    buffer_free(&text);
}

TEST(the_crawford_game_follows_from_the_score)
{
    read_game(HEAD " Wins 4 points\nGame 2\nA : 4  C : 0\n" GAP
                   "Wins 1 point\nGame 3\nA : 4  C : 1\n");
    assert_true(match_game(&match, 1)->score.crawford);
    assert_false(match_game(&match, 2)->score.crawford);
}

TEST(sgf_follows_the_main_line_from_a_set_up_position)
{
    const Game *game =
        read_game("(;GM[6]MI[length:0]C[a \\] "
                  "(;b)];PL[B]AE[a:y]AW[b]AB[x][x];CV[2];CP[b](;B[21xzxz])(;B[double]))");
    assert_int_equal(game->winner, 1);
    assert_int_equal(game->points, 2);
    assert_int_equal(game_length(game), 1);
}

TEST(what_cannot_be_read_has_a_line_and_a_cause)
{
    static const char *const CASES[][2] = {
        {"", "not a match file"},
        {HEAD "1) 31: 8/5 6/5\n2) hello", "line 5: 'hello' is not"},
        {HEAD "1) 31: 8/5 x/5", "line 4: 'x/5' is not a move"},
        {HEAD "1) 31: 8/5 6/5  Takes", "line 4: an answer comes without a double"},
        {"5 point match\nGame 1\n1) 31: 8/5 6/5", "line 3: expected the players"},
        {"; [Variation \"Hypergammon\"]\n" HEAD, "line 1: this is Hypergammon"},
        {"(;GM[1])", "not backgammon"},
        {"(;GM[6]\n;B[31qt", "line 2: the file ends inside"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        match_free(&match);
        assert_false(match_read((Reader){CASES[i][0], strlen(CASES[i][0])}, "", &match, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

TEST(match_equity_tables_are_read_from_xml)
{
    Met met;
    assert_true(met_load(FIXTURES "/two-points.xml", &met, &error));
    assert_int_equal(met.length, 2);
    assert_near(match_winning_chance(&met, (Score){2, 1, 0, true}, 1), 0.7, 1e-6);
    assert_near(match_winning_chance(&met, (Score){2, 0, 1, false}, 0), 0.48, 1e-6);
    assert_false(met_covers(&met, (Score){.length = 3}, &error));
    const char *formula = "<met><pre-crawford-table type=\"zadeh\"/></met>";
    assert_false(met_read((Reader){formula, strlen(formula)}, &met, &error));
    assert_contains(error.message, "formula");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(played_matches_read_back),
        cmocka_unit_test(columns_may_be_anywhere),
        cmocka_unit_test(a_game_goes_on_after_an_illegal_play),
        cmocka_unit_test(after_an_unrecorded_play_the_result_still_counts),
        cmocka_unit_test(beavers_and_raccoons_raise_the_cube),
        cmocka_unit_test(a_raccoon_to_the_largest_cube_is_read_back),
        cmocka_unit_test(a_name_does_not_make_a_mat_file_sgf),
        cmocka_unit_test(dice_before_an_edit_are_void_where_no_roll_may_come),
        cmocka_unit_test(a_play_that_is_not_known_does_not_end_the_game),
        cmocka_unit_test(an_edit_after_an_unrecorded_opening_roll_keeps_that_roll),
        cmocka_unit_test(the_crawford_game_follows_from_the_score),
        cmocka_unit_test(sgf_follows_the_main_line_from_a_set_up_position),
        cmocka_unit_test(what_cannot_be_read_has_a_line_and_a_cause),
        cmocka_unit_test(match_equity_tables_are_read_from_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
