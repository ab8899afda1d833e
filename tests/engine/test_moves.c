#include "tests/support/testing.h"

#include "engine/formats/notation.h"
#include "engine/formats/position_text.h"
#include "engine/partial_play.h"
#include "tests/support/naive_moves.h"

static PlayList legal;

static void expect_naive_results(const Board *board, Dice dice)
{
    static Board results[MAX_PLAYS];
    Board *expected = NULL;
    int count = naive_results(board, dice, &expected);
    generate_plays(board, dice, &legal);
    for (int i = 0; i < legal.count; i++)
        results[i] = board_after(board, &legal.plays[i]);
    sort_boards(results, legal.count);
    if (legal.count != count || memcmp(results, expected, count * sizeof(Board)) != 0)
        fail_msg("%s with %d%d: %d plays, not %d", checker_list(board).text, dice.high, dice.low,
                 legal.count, count);
}

TEST(plays_equal_those_of_a_naive_generator)
{
    Random random = random_stream(1, 0);
    int positions = is_slow_machine() ? 1000 : how_many(10000, 100000);
    for (int i = 0; i < positions; i++) {
        Board board = random_board(&random);
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
            expect_naive_results(&board, ROLLS[roll]);
    }
}

TEST(fifteen_loose_checkers_fit_the_list)
{
    Position position = position_from(
        "24:1 23:1 22:1 21:1 20:1 19:1 18:1 17:1 16:1 15:1 14:1 13:1 12:1 11:1 10:1 / 24:2");
    expect_naive_results(&position.board, (Dice){1, 1});
    assert_in_range(legal.count, 1500, MAX_PLAYS);
}

static void expect_only_play(const char *text, const char *play)
{
    Position position = position_from(text);
    generate_plays(&position.board, position.dice, &legal);
    assert_int_equal(legal.count, 1);
    assert_string_equal(play_text(legal.plays).text, play);
}

TEST(the_awkward_rules_hold)
{
    expect_only_play("24:1 / 12:2 65", "24/18");           /* the higher die */
    expect_only_play("bar:2 13:2 / 6:2 5:2 61", "bar/24"); /* the bar comes first */
    expect_only_play("bar:1 13:2 / 6:2 5:2 65", "");       /* nothing */
    expect_only_play("4:1 2:1 / 6:1 65", "4/off 2/off");   /* dice too large */
    expect_only_play("24:1 / 17:2 44", "24/12");           /* three of four */
}

TEST(perft_counts_the_opening)
{
    static PlayList lists[2];
    Board start = board_start();
    assert_int_equal(perft(&start, 1, lists), 447);
    assert_int_equal(perft(&start, 2, lists), 202782);
}

TEST(every_legal_play_can_be_made_step_by_step)
{
    Random random = random_stream(2, 0);
    for (int i = 0; i < 2000; i++) {
        Position position = random_position(&random);
        generate_plays(&position.board, position.dice, &legal);
        const Play *play = &legal.plays[random_below(&random, legal.count)];
        Play ordered = play_in_order(play);
        PartialPlay partial = partial_begin(&position.board, position.dice, &legal);
        for (int step = 0; step < ordered.count; step++)
            assert_true(partial_step(&partial, ordered.steps[step].from, ordered.steps[step].to));
        assert_ptr_equal(partial_result(&partial), play);
    }
}

TEST(a_step_that_strands_the_other_die_is_refused)
{
    Position position = position_from("24:1 / 12:2 65");
    generate_plays(&position.board, position.dice, &legal);
    PartialPlay partial = partial_begin(&position.board, position.dice, &legal);
    assert_false(partial_step(&partial, 24, 19));
    assert_true(partial_step(&partial, 24, 18));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_equal_those_of_a_naive_generator),
        cmocka_unit_test(fifteen_loose_checkers_fit_the_list),
        cmocka_unit_test(the_awkward_rules_hold),
        cmocka_unit_test(perft_counts_the_opening),
        cmocka_unit_test(every_legal_play_can_be_made_step_by_step),
        cmocka_unit_test(a_step_that_strands_the_other_die_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
