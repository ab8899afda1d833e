#include "tests/support/testing.h"

#include "eval/bearoff/bearoff.h"
#include "train/games/value.h"

static Error error;
static PlayList legal;
static Evaluation evaluations[MAX_PLAYS];
static GameStakes stakes;

static const CubeState CENTRED = OWNER_CENTRE;

/* Money, with and without the Jacoby rule. */
static Evaluator *begin_money_game(void)
{
    const Model *model = default_engine()->model;
    draw_stakes(model, model, &(Random){0}, &stakes);
    stakes.heads = 1;
    stakes.valuation_count = AT_SCORE;
    return evaluator_create(model, backend_fastest(), &error);
}

/* How far the equities of a board are from those of its best plays, over all rolls. */
static Value td_error(Evaluator *evaluator, const Board *board, bool is_corrected)
{
    SidedBoard at = {*board, 0};
    Evaluation evaluation = evaluate_position(evaluator, board);
    if (!is_corrected)
        evaluation.corrections = (MoneyEquities){0};
    Value gap = {0};
    Value own = value_of_evaluation(&stakes, &at, &evaluation);
    value_add(&gap, -1, &own);
    evaluator_focus(evaluator, board);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], &legal);
        evaluate_plays(evaluator, legal.plays, legal.count, evaluations);
        for (int i = 0; !is_corrected && i < legal.count; i++)
            evaluations[i].corrections = (MoneyEquities){0};
        Value best = value_of_best_plays(&stakes, &at, legal.plays, evaluations, legal.count);
        value_add(&gap, roll_chance(ROLLS[roll]), &best);
    }
    return gap;
}

TEST(the_exact_table_is_its_own_backup)
{
    Evaluator *evaluator = begin_money_game();
    Random random = random_stream(23, 0);
    for (int tried = 0; tried < 200;) {
        Board board = random_board(&random);
        if (!is_two_sided(&board) || is_finished(&board))
            continue;
        tried++;
        Value gap = td_error(evaluator, &board, true);
        for (int which = AT_MONEY; which <= AT_JACOBY; which++)
            FOR_EACH_STATE (cube, states_up_to(1))
                assert_near(gap.equities[which][cube], 0, 2e-3);
    }
    evaluator_destroy(evaluator);
}

TEST(the_shipped_corrections_agree_with_looking_ahead_better_than_the_formula)
{
    Evaluator *evaluator = begin_money_game();
    Random random = random_stream(24, 0);
    Position position = position_from("start");
    double squares[2] = {0};
    for (int turn = 0; turn < 300; turn++) {
        for (int is_corrected = 0; is_corrected < 2; is_corrected++) {
            Value gap = td_error(evaluator, &position.board, is_corrected);
            squares[is_corrected] += pow(gap.equities[AT_MONEY][CENTRED], 2);
        }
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

/* The changes are 1 with the cube centred and 4 after a take. */
static float change_before(float kept, float taken)
{
    Value value = {0};
    Value change = {0};
    value.equities[AT_MONEY][CENTRED] = kept;
    value.equities[AT_MONEY][after_double(0, CENTRED)] = taken;
    change.equities[AT_MONEY][CENTRED] = 1;
    change.equities[AT_MONEY][after_double(0, CENTRED)] = 4;
    return change_a_turn_before(&stakes, 0, &value, &change).equities[AT_MONEY][CENTRED];
}

TEST(errors_follow_the_cube_action)
{
    evaluator_destroy(begin_money_game());
    assert_near(change_before(0.7F, 0.6F), -1, 0); /* no double */
    assert_near(change_before(0.7F, 0.8F), -4, 0); /* double, take */
    assert_near(change_before(0.9F, 1.2F), 0, 0);  /* double, pass */
    assert_near(change_before(1.1F, 1.6F), -1, 0); /* too good */
}

TEST(one_sides_gammon_go_is_the_others_gammon_save)
{
    evaluator_destroy(begin_money_game());
    Value change = {.chances[HEAD_GAMMON_GO].chance[WIN_GAMMON] = 1};
    Value before = change_a_turn_before(&stakes, 0, &(Value){0}, &change);
    assert_near(before.chances[HEAD_GAMMON_SAVE].chance[LOSE_GAMMON], 1, 0);
    assert_near(before.chances[HEAD_GAMMON_GO].chance[LOSE_GAMMON], 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_exact_table_is_its_own_backup),
        cmocka_unit_test(the_shipped_corrections_agree_with_looking_ahead_better_than_the_formula),
        cmocka_unit_test(errors_follow_the_cube_action),
        cmocka_unit_test(one_sides_gammon_go_is_the_others_gammon_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
