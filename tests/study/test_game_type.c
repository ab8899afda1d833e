#include "tests/support/testing.h"

#include "study/game_type.h"

TEST(a_textbook_position_of_each_kind_has_its_name)
{
    static const char *const CASES[][2] = {
        {"opening", "24:2 13:5 8:2 6:4 5:2 / 24:1 23:1 13:4 9:1 8:3 6:5"},
        {"early game", "24:1 21:1 13:4 9:1 8:2 6:4 5:2 / 24:2 13:4 8:2 6:5 3:2"},
        {"middle game", "20:2 13:3 8:2 6:4 4:2 3:2 / 24:2 13:2 11:1 8:2 6:4 4:2 2:2"},
        {"hitting contest", "bar:1 24:2 13:3 11:1 8:2 7:1 6:3 3:2 / 24:1 20:1 13:5 8:3 6:5"},
        {"blitz", "24:2 13:5 8:1 6:3 3:2 1:2 / bar:2 13:5 8:3 6:5"},
        {"prime", "13:3 8:2 7:2 6:3 5:3 4:2 / 24:1 23:1 13:5 8:3 6:5"},
        {"prime against prime", "23:2 13:2 8:2 7:2 6:3 5:2 4:2 / 23:2 9:1 8:2 7:3 6:3 5:2 4:2"},
        {"holding game", "13:3 8:3 7:2 6:3 4:2 3:2 / 20:2 13:3 8:2 6:4 5:2 4:2"},
        {"mutual holding game", "XGID=-ABCA-BbB----B--c-bbBbbb--:0:0:-1:00:0:0:0:3:10"},
        {"one checker back", "24:1 13:4 8:2 6:6 5:2 / 24:1 23:1 13:2 10:1 8:3 6:3 5:2 3:2"},
        {"ace-point game", "6:3 5:3 4:3 3:3 2:2 / 24:2 13:2 7:1 6:2 5:2 4:2 3:2 2:2"},
        {"back game", "13:3 8:3 7:2 6:3 5:2 4:2 / 24:2 22:2 13:3 8:2 6:4 5:2"},
        {"late contact", "15:2 6:3 5:4 4:4 3:2 / 13:2 9:2 6:3 5:2 4:2 3:2 2:2"},
        {"bearing off in contact", "6:2 5:3 4:3 3:2 2:2 1:2 / bar:1 13:2 6:4 5:4 4:4"},
        {"containment", "13:2 9:2 8:2 7:2 6:3 5:2 4:2 / bar:1 3:2 2:3 1:3"},
        {"race", "10:2 8:3 6:5 5:5 / 6:5 5:5 4:5"},
        {"bear-off", "6:3 5:3 4:2 / 6:4 5:3 4:2"},
    };
    assert_int_equal(COUNT_OF(CASES), GAME_TYPES);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Position position = position_from(CASES[i][1]);
        assert_string_equal(GAME_TYPE_NAMES[game_type(&position.board)], CASES[i][0]);
    }
}

TEST(the_kind_is_the_same_for_both_sides)
{
    Random random = {.seed = 1};
    for (int i = 0; i < 5000; i++) {
        Board board = random_board(&random);
        Board flipped = board_flipped(&board);
        assert_int_equal(game_type(&board), game_type(&flipped));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_textbook_position_of_each_kind_has_its_name),
        cmocka_unit_test(the_kind_is_the_same_for_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
