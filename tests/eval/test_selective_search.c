/* What the search promises, however much it leaves out. */
#include "tests/support/testing.h"

static Searcher *new_searcher(int threads)
{
    return searcher_create(default_engine(), threads, &(Error){0});
}

static int judged_at_full_depth(const Ranking *ranking)
{
    int count = 0;
    while (count < ranking->count && !is_loss_estimated(ranking, count))
        count++;
    return count;
}

static float equity_of_play(const Position *position, const Ranking *ranking, const Play *play)
{
    return ranking->plays[place_in_ranking(&position->board, ranking, play)].equity;
}

TEST(the_expected_gain_is_that_of_its_distribution)
{
    const double spread = 0.01;
    const int slices = 200000;
    for (int hundredths = 0; hundredths <= 3; hundredths++) {
        double gap = hundredths / 100.0;
        double gain = 0;
        for (int i = 0; i < slices; i++) { /* half of the changes are for the better */
            double size = sqrt(6) * spread * (pow((i + 0.5) / slices, -0.2) - 1);
            gain += fmax(size - gap, 0) / 2 / slices;
        }
        assert_near(expected_gain((float)gap, (float)spread, 1) / gain, 1, 0.01);
    }
}

TEST(the_full_breadth_is_plain_expectimax)
{
    Searcher *searcher = default_searcher();
    Position position = position_from("24:2 13:4 9:1 8:3 6:5 / 24:1 20:1 13:5 8:3 6:5; cubeless");
    double mean = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        position.dice = ROLLS[roll];
        Play play = choose_play(searcher, &position, &(SearchLimits){0, .breadth = BREADTH_ALL});
        Position after = position_after(&position, &play);
        mean -= roll_chance(ROLLS[roll]) *
                judge_cube(searcher, &after, &(SearchLimits){1, .breadth = BREADTH_ALL}).no_double;
    }
    assert_near(
        judge_cube(searcher, &position, &(SearchLimits){2, .breadth = BREADTH_ALL}).no_double, mean,
        1e-5);
}

TEST(each_breadth_looks_into_more_plays_and_the_last_into_all)
{
    Position position = position_from("start 22");
    int before = 0;
    for (Breadth breadth = 0; breadth < BREADTHS; breadth++) {
        const Ranking *ranking = rank_plays(default_searcher(), &position,
                                            &(SearchLimits){1, .breadth = breadth}, NONE_NAMED);
        assert_true(judged_at_full_depth(ranking) > before);
        before = judged_at_full_depth(ranking);
    }
    assert_int_equal(before, 75);
}

TEST(sampled_equities_are_close_to_the_full_ones_for_a_fraction_of_the_work)
{
    Searcher *searchers[] = {new_searcher(1), new_searcher(1)};
    Random random = random_stream(19, 0);
    int count = is_slow_machine() ? 3 : 30;
    double distance = 0;
    for (int i = 0; i < count; i++) {
        Position position = random_position(&random);
        distance +=
            fabsf(judge_cube(searchers[0], &position, &(SearchLimits){2}).no_double -
                  judge_cube(searchers[1], &position, &(SearchLimits){2, .breadth = BREADTH_ALL})
                      .no_double);
    }
    assert_true(distance / count < 0.008);
    assert_true(5 * searcher_evaluations(searchers[0]) < searcher_evaluations(searchers[1]));
    searcher_destroy(searchers[0]);
    searcher_destroy(searchers[1]);
}

TEST(extrapolation_makes_no_race_too_good_and_no_chance_impossible)
{
    Random random = random_stream(20, 0);
    for (int i = 0; i < (is_slow_machine() ? 4 : 60); i++) {
        Position position =
            position_from(i % 2 ? "4:1 3:3 2:4 1:2 / 6:3 5:3 4:3 3:3; cube 2; owner me"
                                : "5:3 4:3 3:3 2:1 / 7:1 6:4 5:4 4:4; cube 2; owner me");
        for (int turn = 0; turn < 2; turn++) {
            position.dice = dice_throw(&random);
            Play play = choose_play(default_searcher(), &position, &(SearchLimits){0});
            position = position_after(&position, &play);
        }
        CubeDecision cube =
            judge_cube(default_searcher(), &position, &(SearchLimits){2 + (i % 10 == 0)});
        assert_true(fabsf(cube.no_double) <= 1);
        assert_near(chance_of(cube.chances, ALL_RESULTS), 1, 1e-5);
        assert_true(cube.chances.chance[WIN_GAMMON] == 0 && cube.chances.chance[LOSE_SINGLE] >= 0);
    }
}

TEST(naming_one_play_does_not_change_the_equity_of_another)
{
    Random random = random_stream(21, 0);
    SearchLimits limits = {2};
    for (int i = 0; i < (is_slow_machine() ? 3 : 40); i++) {
        Position position = random_position(&random);
        const Ranking *ranking = rank_plays(default_searcher(), &position, &limits, NONE_NAMED);
        JudgedPlay best = ranking->plays[0];
        Play named = ranking->plays[ranking->count / 2].play;
        ranking = rank_plays(default_searcher(), &position, &limits, (NamedPlays){&named, 1});
        assert_false(
            is_loss_estimated(ranking, place_in_ranking(&position.board, ranking, &named)));
        assert_near(equity_of_play(&position, ranking, &best.play), best.equity, 3e-4); /* a tie */
    }
}

/* One board, under conditions that each change its value, and so must each have their own entries
 * in the table. */
TEST(no_answer_depends_on_what_was_asked_before)
{
    static const char *const CONDITIONS[] = {"",
                                             "; cubeless",
                                             "; jacoby",
                                             "; cube 2; owner me",
                                             "; match 5; score 3-1",
                                             "; match 5; score 1-3"};
    static const SearchLimits LIMITS[] = {
        {2}, {2, .breadth = BREADTH_WIDE}, {2, .no_tables = true}, {3}};
    Searcher *seasoned = new_searcher(3);
    for (int i = 0; i < COUNT_OF(CONDITIONS) * (is_slow_machine() ? 1 : COUNT_OF(LIMITS)); i++) {
        char text[100];
        snprintf(text, sizeof text, "8:1 7:1 6:4 5:3 2:2 / 9:1 6:5 4:4 1:1 21%s",
                 CONDITIONS[i % COUNT_OF(CONDITIONS)]);
        Position position = position_from(text);
        const SearchLimits *limits = &LIMITS[i / COUNT_OF(CONDITIONS)];
        Searcher *fresh = new_searcher(1);
        CubeDecision cube = judge_cube(seasoned, &position, limits);
        const Ranking *expected = rank_plays(fresh, &position, limits, NONE_NAMED);
        assert_memory_equal(rank_plays(seasoned, &position, limits, NONE_NAMED)->plays,
                            expected->plays, expected->count * sizeof(JudgedPlay));
        assert_true(judge_cube(fresh, &position, limits).no_double == cube.no_double);
        searcher_destroy(fresh);
    }
    searcher_destroy(seasoned);
}

TEST(a_question_uses_what_an_earlier_one_found)
{
    Searcher *searcher = new_searcher(1);
    Position position = position_from("start 43");
    Position between = position_from("start 21; match 3");
    rank_plays(searcher, &position, &(SearchLimits){2}, NONE_NAMED);
    int64_t first = searcher_evaluations(searcher);
    rank_plays(searcher, &between, &(SearchLimits){1}, NONE_NAMED);
    int64_t before = searcher_evaluations(searcher);
    rank_plays(searcher, &position, &(SearchLimits){2}, NONE_NAMED);
    assert_true(2 * (searcher_evaluations(searcher) - before) < first);
    searcher_destroy(searcher);
}

TEST(a_search_that_is_cut_short_leaves_nothing_wrong_in_the_table)
{
    Searcher *searchers[] = {new_searcher(2), new_searcher(1)};
    Position position = position_from("start 43");
    int plies = is_slow_machine() ? 2 : 3;
    for (int i = 1; i <= 20; i++)
        rank_plays(searchers[0], &position, &(SearchLimits){plies, i * 2e-4}, NONE_NAMED);
    const Ranking *calm = rank_plays(searchers[1], &position, &(SearchLimits){plies}, NONE_NAMED);
    assert_memory_equal(
        rank_plays(searchers[0], &position, &(SearchLimits){plies}, NONE_NAMED)->plays, calm->plays,
        calm->count * sizeof(JudgedPlay));
    searcher_destroy(searchers[0]);
    searcher_destroy(searchers[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_expected_gain_is_that_of_its_distribution),
        cmocka_unit_test(the_full_breadth_is_plain_expectimax),
        cmocka_unit_test(each_breadth_looks_into_more_plays_and_the_last_into_all),
        cmocka_unit_test(sampled_equities_are_close_to_the_full_ones_for_a_fraction_of_the_work),
        cmocka_unit_test(extrapolation_makes_no_race_too_good_and_no_chance_impossible),
        cmocka_unit_test(naming_one_play_does_not_change_the_equity_of_another),
        cmocka_unit_test(no_answer_depends_on_what_was_asked_before),
        cmocka_unit_test(a_question_uses_what_an_earlier_one_found),
        cmocka_unit_test(a_search_that_is_cut_short_leaves_nothing_wrong_in_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
