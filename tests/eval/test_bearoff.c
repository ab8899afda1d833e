#include "tests/support/testing.h"

#include "eval/bearoff/bearoff.h"
#include "tests/support/naive_moves.h"

enum { CUBELESS = OWNERS, SIDES = TWO_SIDED_POSITIONS, MOST_RESULTS = 127 };

/* Sides are numbered as they are met, and 0 has borne off. Each list of results ends with -1. */
static Side sides[SIDES] = {{.at[OFF] = CHECKERS}};
static int side_count = 1;
static int16_t results[SIDES][DISTINCT_ROLLS][MOST_RESULTS];

static int number_of(Side side)
{
    for (int i = 0; i < side_count; i++)
        if (memcmp(&sides[i], &side, sizeof side) == 0)
            return i;
    sides[side_count] = side;
    return side_count++;
}

static void list_results(void)
{
    number_of((Side){.at = {[OFF] = CHECKERS - 6, [6] = 6}});
    for (int side = 1; side < side_count; side++) {
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            Board *found = NULL;
            int count = naive_results(&(Board){sides[side]}, ROLLS[roll], &found);
            for (int i = 0; i <= count; i++)
                results[side][roll][i] = (int16_t)(i < count ? number_of(found[i].own) : -1);
        }
    }
}

/* Plain recursion: the equity of the side on roll, if it does not double now. */
static double solve(int own, int opp, int owner)
{
    static double known[SIDES][SIDES][CUBELESS + 1]; /* plus 2, so that 0 is unknown */
    if (opp == 0 || known[own][opp][owner] != 0)
        return opp == 0 ? -1 : known[own][opp][owner] - 2;
    int their_view = owner < OWNER_CENTRE ? !owner : owner;
    double total = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        double best = -1;
        for (const int16_t *next = results[own][roll]; *next >= 0; next++) {
            double theirs = solve(opp, *next, their_view);
            if (their_view == OWNER_OWN || their_view == OWNER_CENTRE)
                theirs = fmax(theirs, fmin(2 * solve(opp, *next, OWNER_OPP), 1));
            best = fmax(best, -theirs);
        }
        total += roll_chance(ROLLS[roll]) * best;
    }
    known[own][opp][owner] = total + 2;
    return total;
}

TEST(the_two_sided_table_equals_brute_force)
{
    int most = is_slow_machine() ? 3 : TWO_SIDED_CHECKERS;
    list_results();
    assert_true(side_count > 900);
    for (int i = 0; i < side_count * side_count; i++) {
        int own = i / side_count;
        int opp = i % side_count;
        Board board = {sides[own], sides[opp]};
        if (is_finished(&board) || checkers_left(&board.own) > most ||
            checkers_left(&board.opp) > most)
            continue;
        TwoSided entry = two_sided_entry(&board);
        assert_near(2.0 * entry.win / TABLE_ONE - 1, solve(own, opp, CUBELESS), 1e-4);
        assert_near((double)entry.centred / TABLE_ONE, solve(own, opp, OWNER_CENTRE), 1e-4);
        assert_near((double)entry.owned / TABLE_ONE, solve(own, opp, OWNER_OWN), 1e-4);
        assert_near((double)entry.opponents / TABLE_ONE, solve(own, opp, OWNER_OPP), 1e-4);
        assert_near(win_chance(one_sided_chances(&board)), (double)entry.win / TABLE_ONE, 0.02);
    }
}

TEST(the_one_sided_table_knows_gammons)
{
    /* Three checkers need a double, or two rolls; and these fifteen miss with 19 throws. */
    Position position = position_from("1:3 / 6:15");
    Chances chances = bearoff_chances(&position.board);
    assert_near(chances.chance[WIN_GAMMON], 1.0 / 6 + 5.0 / 6 * 19 / 36, 1e-4);
    assert_near(win_chance(chances), 1, 1e-6);

    Board flipped = board_flipped(&position.board);
    float missing_twice = bearoff_chances(&flipped).chance[LOSE_GAMMON] - 19.0F / 36 / 6;
    assert_true(missing_twice > 0.001F && missing_twice < 0.2F);
}

TEST(indices_fill_the_table_exactly)
{
    assert_int_equal(bearoff_index(&(Side){.at[6] = CHECKERS}), ONE_SIDED_POSITIONS - 1);
    assert_int_equal(bearoff_index(&(Side){.at[6] = TWO_SIDED_CHECKERS}), TWO_SIDED_POSITIONS - 1);
    assert_int_equal(bearoff_index(&(Side){.at[1] = TWO_SIDED_CHECKERS + 1}), TWO_SIDED_POSITIONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_sided_table_equals_brute_force),
        cmocka_unit_test(the_one_sided_table_knows_gammons),
        cmocka_unit_test(indices_fill_the_table_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
