#include "tests/support/testing.h"

#include "engine/formats/notation.h"

static Error error;

static const char *read_as(const char *position_text, const char *text)
{
    static PlayText written;
    Position position = position_from(position_text);
    Play play;
    if (!play_parse(text, &position.board, position.dice, &play, &error))
        return error.message;
    written = play_text(&play);
    return written.text;
}

TEST(plays_are_read_as_people_write_them)
{
    static const char *const CASES[][3] = {
        {"start 31", "6-5,8-5", "8/5 6/5"},
        {"start 65", "18/13 24/18", "24/13"},
        {"start 33", "6/3 8/5 6/3 8/5", "8/5(2) 6/3(2)"},
        {"start 44", "24/16 (2)", "24/16(2)"},
        {"24:1 / 7:1 6:5 65", "24/13", "24/18*/13"},
        {"24:1 / 7:1 65", "24/13", "24/13"},
        {"24:1 / 7:1 65", "24/18 18/13", "24/18*/13"},
        {"24:1 / 7:1 65", "24/13*", "24/18*/13"},
        {"bar:1 6:2 / 3:1 32", "25/22 6/4", "bar/22* 6/4"},
        {"bar:1 6:2 / 3:1 32", "B/22 6/4", "bar/22* 6/4"},
        {"6:4 / 21:1 22", "6/4(4)", "6/4*(4)"},
        {"6:1 3:1 / 1:1 63", "6/o 3/0", "6/off 3/off"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(read_as(CASES[i][0], CASES[i][1]), CASES[i][2]);
}

TEST(an_illegal_play_is_told_why)
{
    static const char *const CASES[][3] = {
        {"start 51", "24/19 6/5", "the 19 point is blocked"},
        {"start 31", "8/5", "both dice"},
        {"start 31", "9/6 6/5", "not enough checkers on the 9"},
        {"start 31", "13/8", "does not fit the dice"},
        {"start 31", "5/8", "higher points to lower"},
        {"start 31", "eight/5", "not a move"},
        {"start 33", "8/5(2)", "4 times"},
        {"start 61", "6/off 6/5", "home board"},
        {"bar:1 8:2 / 6:2 31", "8/5 8/7", "bar must enter first"},
        {"24:1 / 12:2 65", "24/19", "the higher"},
        {"24:1 / 7:1 6:1 65", "24/13", "could be"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(read_as(CASES[i][0], CASES[i][1]), CASES[i][2]);
}

TEST(what_we_write_we_read_back)
{
    static PlayList legal;
    Random random = random_stream(3, 0);
    for (int i = 0; i < how_many(20000, 500000); i++) {
        Position position = random_position(&random);
        generate_plays(&position.board, position.dice, &legal);
        const Play *play = &legal.plays[random_below(&random, legal.count)];
        PlayText text = i % 2 ? play_text(play) : play_text_stepwise(play);
        Play read;
        if (!play_parse(text.text, &position.board, position.dice, &read, &error))
            fail_msg("%s: %s", text.text, error.message);
        assert_int_equal(read.hits, play->hits);
        assert_string_equal(play_text(&read).text, play_text(play).text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_are_read_as_people_write_them),
        cmocka_unit_test(an_illegal_play_is_told_why),
        cmocka_unit_test(what_we_write_we_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
