#include "tests/support/testing.h"

#include "engine/formats/fibs.h"
#include "engine/formats/position_text.h"

#define START_31 "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"

static Error error;

static void expect_id(const char *text, const char *expected)
{
    Position position;
    if (!position_parse_with_dice(text, &position, &error))
        fail_msg("%s", error.message);
    assert_string_equal(xgid(&position).text, expected);
}

TEST(every_way_to_write_the_start)
{
    const char *ways[] = {
        "start 31",
        "START 1-3",
        "start 3 1\r",
        START_31,
        "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0 3,1",
        "4HPwATDgc/ABMA 31",
        "4HPwATDgc/ABMA:cAkAAAAAAAAE 13",
        "\"24:2 13:5 8:3 6:5 / 24:2, 13:5, 8:3, 6:5\" 31",
        "Look at this:\n" START_31 "\n\nX:Player 1   O:Player 2\n",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n                 Match ID   : "
        "cIkFAAAAAAAE\n +13-14-15-+\n",
        "board:You:b:9999:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:1:3:1:0:0:1:"
        "1:1:0:1:-1:0:25:0:0:0:0:2:0:0:0",
    };
    for (int i = 0; i < COUNT_OF(ways); i++)
        expect_id(ways[i], START_31);
}

TEST(the_top_player_sees_its_own_numbering)
{
    Position position = position_from("XGID=aB-----------------------A:1:-1:-1:52:3:6:0:7:10");
    assert_string_equal(checker_list(&position.board).text, "bar:1 / bar:1 1:2");
    assert_int_equal(position.cube.owner, OWNER_OWN);
    assert_int_equal(position.score.own, 6);
    assert_int_equal(position.seat, 0);
}

TEST(fibs_boards_come_in_both_colours)
{
    expect_id("board:You:b:7:2:5:-1:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:-3:0:0:0:2:0:-1:6:2:0:0:"
              "2:1:0:0:-1:1:25:0:0:0:0:0:2:0:0:0",
              "XGID=a-------------------c---B-:1:-1:-1:62:5:2:0:7:10");
}

TEST(ids_read_back_what_they_wrote)
{
    Random random = random_stream(4, 0);
    for (int i = 0; i < 5000; i++) {
        Position position = random_position(&random);
        position.rules.jacoby = !is_match(position.score) && i % 2;
        expect_id(xgid(&position).text, xgid(&position).text);
        expect_id(gnubg_id(&position).text, xgid(&position).text);
        position.seat = 1;
        position.rules.jacoby = false;
        expect_id(fibs_line(&position).text, xgid(&position).text);
        Position typed = position_from(checker_list(&position.board).text);
        assert_true(board_equal(&typed.board, &position.board));
    }
}

TEST(an_id_that_spells_a_label_is_still_an_id)
{
    Position position = position_from("4HPwATDgc/ABMA:IcGNUbgIDTDg");
    Board start = board_start();
    assert_true(board_equal(&position.board, &start));
    assert_int_equal(position.cube.value, 2);
}

TEST(a_beaver_may_take_the_cube_to_its_largest_value)
{
    expect_id("XGID=-b----E-C---eE---c-e----B-:13:1:1:B:0:0:2:0:15 31",
              "XGID=-b----E-C---eE---c-e----B-:15:-1:1:31:0:0:2:0:15");
}

TEST(bad_positions_name_their_fault)
{
    static const char *const CASES[][2] = {
        {"", "not a position"},
        {"24:16 / 1:1", "not between 0 and 15"},
        {"24:9 13:9 / 6:1", "18 checkers"},
        {"24:1 / 1:1", "both sides"},
        {"24:1 24:1 / 6:1", "twice"},
        {"26:1 / 6:1", "bad point"},
        {"24:2 13:5", "'/'"},
        {"4HPwATDgc/ABM", "14 letters"},
        {"4HPwATDgc/ABMA:cAk", "Match ID"},
        {"//////////////", "Position ID"},
        {"XGID=-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:0:10", "25 characters"},
        {"XGID=-b----E-C---eE---c-e----B-:0:0:1:71:0:0:0:0:10", "not a roll"},
        {"XGID=-b----E-C---eE---c-e----B-:0:0:0:31:0:0:0:0:10", "turn"},
        {"XGID=-b----E-C---eE---c-e----B-:0:0:1", "fields"},
        {"board:a:b:1", "fields"},
        {"start 70", "not a roll"},
        {"XGID=-b----E-C---eE---c-e----B-:14:1:1:B:0:0:2:0:15", "up to 32768, not 65536"},
        {"XGID=-b----E-C---eE---c-e----B-:13:1:1:R:0:0:2:0:15 31", "up to 32768, not 65536"},
        {"TzAP4wDgc/AB:CAAMkAAAAAAAAE 13", "up to 32768"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Position position;
        assert_false(position_parse_with_dice(CASES[i][0], &position, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_the_start),
        cmocka_unit_test(the_top_player_sees_its_own_numbering),
        cmocka_unit_test(fibs_boards_come_in_both_colours),
        cmocka_unit_test(ids_read_back_what_they_wrote),
        cmocka_unit_test(an_id_that_spells_a_label_is_still_an_id),
        cmocka_unit_test(a_beaver_may_take_the_cube_to_its_largest_value),
        cmocka_unit_test(bad_positions_name_their_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
