#include "tests/support/testing.h"

#include "eval/bearoff/bearoff.h"
#include "train/cube_backup.h"

static Error error;
static PlayList legal;
static Evaluation evaluations[MAX_PLAYS];

/* How far the equities of a board are from those of its best plays, over all rolls. */
static MoneyEquities td_error(Evaluator *evaluator, const Board *board, bool is_corrected)
{
    MoneyEquities gap = {{0}};
    Evaluation evaluation = evaluate_position(evaluator, board);
    if (!is_corrected)
        evaluation.corrections = gap;
    equities_add(&gap, -1, money_equities(board, evaluation, true));
    evaluator_focus(evaluator, board, MONEY_PRICES);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], &legal);
        evaluate_plays(evaluator, legal.plays, legal.count, evaluations);
        for (int i = 0; !is_corrected && i < legal.count; i++)
            evaluations[i].corrections = (MoneyEquities){{0}};
        equities_add(&gap, roll_chance(ROLLS[roll]),
                     best_equities(board, legal.plays, evaluations, legal.count));
    }
    return gap;
}

TEST(the_exact_table_is_its_own_backup)
{
    Evaluator *evaluator = evaluator_create(default_engine()->model, backend_fastest(), &error);
    Random random = random_stream(23, 0);
    for (int tried = 0; tried < 200;) {
        Board board = random_board(&random);
        if (!is_two_sided(&board) || is_finished(&board))
            continue;
        tried++;
        MoneyEquities gap = td_error(evaluator, &board, true);
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            assert_near(gap.with[cube], 0, 1e-3);
    }
    evaluator_destroy(evaluator);
}

TEST(the_shipped_corrections_agree_with_looking_ahead_better_than_the_formula)
{
    Evaluator *evaluator = evaluator_create(default_engine()->model, backend_fastest(), &error);
    Random random = random_stream(24, 0);
    Position position = position_from("start");
    double squares[2] = {0};
    for (int turn = 0; turn < 300; turn++) {
        for (int is_corrected = 0; is_corrected < 2; is_corrected++)
            squares[is_corrected] +=
                pow(td_error(evaluator, &position.board, is_corrected).with[OWNER_CENTRE], 2);
        position.dice = dice_throw(&random);
        Play play = choose_play(default_searcher(), &position, &(SearchLimits){.plies = 0});
        position = position_after(&position, &play);
        if (!has_contact(&position.board))
            position = position_from("start");
    }
    print_message("%.4f, then %.4f\n", sqrt(squares[0] / 300), sqrt(squares[1] / 300));
    assert_true(squares[1] < 0.75 * squares[0]);
    evaluator_destroy(evaluator);
}

static void expect_change(float opponents, MoneyEquities expected)
{
    MoneyEquities rolling = {{[OWNER_OWN] = 0.8F, opponents, 0.7F, 1.05F}};
    MoneyEquities change = through_cube_action(rolling, (MoneyEquities){{1, 2, 3, 5}});
    assert_memory_equal(&change, &expected, sizeof change);
}

TEST(errors_follow_the_cube_action)
{
    expect_change(0.30F, (MoneyEquities){{1, 2, 3, 5}}); /* no double */
    expect_change(0.38F, (MoneyEquities){{1, 2, 4, 5}}); /* a double, but no redouble */
    expect_change(0.45F, (MoneyEquities){{4, 2, 4, 5}}); /* both, and a take */
    expect_change(0.60F, (MoneyEquities){{0, 2, 0, 5}}); /* a pass, unless too good */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_exact_table_is_its_own_backup),
        cmocka_unit_test(the_shipped_corrections_agree_with_looking_ahead_better_than_the_formula),
        cmocka_unit_test(errors_follow_the_cube_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
