#include "tests/support/testing.h"

#include "engine/formats/notation.h"
#include "eval/net/shipped.h"

static Error error;

static void expect_play(const char *text, const char *expected)
{
    Position position = position_from(text);
    for (int plies = 0; plies <= (is_slow_machine() ? 1 : 2); plies++) {
        Play play = choose_play(default_searcher(), &position, &(SearchLimits){plies});
        assert_string_equal(play_text(&play).text, expected);
    }
}

TEST(the_openings_are_the_books)
{
    expect_play("start 31", "8/5 6/5");
    expect_play("start 42", "8/4 6/4");
    expect_play("start 53", "8/3 6/3");
    expect_play("start 61", "13/7 8/7");
    expect_play("start 65", "24/13");
}

TEST(decided_positions_are_still_played_sensibly)
{
    expect_play("4:1 2:3 1:7 / 10:2 5:1 3:3 2:4 1:5 42", "4/off 2/off");
    expect_play("6:3 5:3 1:6 / 1:1 21", "5/3 1/off");
    expect_play("8:1 6:8 1:6 / 1:2 21", "8/6 1/off"); /* saves the gammon */
}

/* The play is chosen at the score, and its gammons are counted as for money. */
static float gammons_after_play(const Position *position, Score score)
{
    Position for_money = position_of(&position->board);
    for_money.dice = position->dice;
    Position at_score = for_money;
    at_score.score = score;
    Play play = choose_play(default_searcher(), &at_score, &(SearchLimits){0});
    Ranking *ranking =
        rank_plays(default_searcher(), &for_money, &(SearchLimits){0}, (NamedPlays){&play, 1});
    int place = place_in_ranking(&position->board, ranking, &play);
    return chance_of(ranking->plays[place].chances, PROB_RESULTS[PROB_WIN_GAMMON]);
}

TEST(the_score_changes_the_play)
{
    const Score gammon_go = {5, 3, 4, true};
    const Score gammon_save = {5, 4, 3, true};
    Random random = random_stream(16, 0);
    double extra_gammons = 0;
    for (int i = 0; i < 500; i++) {
        Position position = random_position(&random);
        extra_gammons +=
            gammons_after_play(&position, gammon_go) - gammons_after_play(&position, gammon_save);
    }
    assert_true(extra_gammons > 0.1); /* there are none if the score is ignored */
}

/* There are more scores here than a searcher keeps valuations for. */
TEST(an_equity_does_not_depend_on_the_scores_that_were_asked_before)
{
    enum { LENGTH = 19, SCORES = (LENGTH - 1) * (LENGTH - 1) };
    Position position = position_from("start 43");
    float equities[2][SCORES];
    for (int backwards = 0; backwards < 2; backwards++) {
        for (int i = 0; i < SCORES; i++) {
            int score = backwards ? SCORES - 1 - i : i;
            position.score = (Score){LENGTH, score / (LENGTH - 1), score % (LENGTH - 1)};
            equities[backwards][score] =
                rank_plays(default_searcher(), &position, &(SearchLimits){0}, NONE_NAMED)
                    ->plays[0]
                    .equity;
        }
    }
    assert_memory_equal(equities[0], equities[1], sizeof equities[0]);
}

TEST(a_ply_is_the_mean_of_the_best_plays)
{
    Position position = position_from("24:2 13:4 9:1 8:3 6:5 / 24:1 20:1 13:5 8:3 6:5; cubeless");
    SearchLimits unpruned = {0, .breadth = BREADTH_ALL};
    double mean = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        position.dice = ROLLS[roll];
        mean += roll_chance(ROLLS[roll]) *
                rank_plays(default_searcher(), &position, &unpruned, NONE_NAMED)->plays[0].equity;
    }
    unpruned.plies = 1;
    assert_near(judge_cube(default_searcher(), &position, &unpruned).no_double, mean, 1e-5);
}

TEST(the_pruning_net_hides_no_way_to_save_the_gammon)
{
    static const char *const LAST_CHANCES[] = {
        "9:1 6:1 4:1 2:4 1:8 / 2:2; cubeless",
        "7:1 6:8 5:2 4:2 2:2 / 1:2; cubeless",
        "24:2 18:1 4:2 3:3 2:4 1:3 / 2:1; cubeless",
        "bar:1 6:2 3:2 2:4 1:6 / 5:1 1:1; cubeless",
    };
    Model *fast = model_open("fast", &error);
    Engine engine = {fast, &KAZAROSS_XG2, backend_fastest()};
    Searcher *searcher = searcher_create(&engine, 1, &error);
    SearchLimits unpruned = {1, .breadth = BREADTH_ALL};
    for (int i = 0; i < COUNT_OF(LAST_CHANCES); i++) {
        Position position = position_from(LAST_CHANCES[i]);
        assert_near(judge_cube(searcher, &position, &(SearchLimits){1}).no_double,
                    judge_cube(searcher, &position, &unpruned).no_double, 1e-5);
    }
    Position saved = position_from("7:1 6:6 5:3 4:1 3:2 2:2 / 1:2; cubeless");
    assert_near(judge_cube(searcher, &saved, &(SearchLimits){1}).no_double, -1, 1e-5);
    searcher_destroy(searcher);
    model_destroy(fast);
}

TEST(rankings_are_ordered_and_the_same_on_any_threads)
{
    Searcher *team = searcher_create(default_engine(), 3, &error);
    Random random = random_stream(17, 0);
    for (int i = 0; i < (is_slow_machine() ? 4 : 40); i++) {
        Position position = random_position(&random);
        SearchLimits limits = {i == 39 ? 3 : 2};
        Play chosen = choose_play(default_searcher(), &position, &limits);
        const Ranking *alone = rank_plays(default_searcher(), &position, &limits, NONE_NAMED);
        const Ranking *shared = rank_plays(team, &position, &limits, NONE_NAMED);
        assert_memory_equal(alone->plays, shared->plays, alone->count * sizeof(JudgedPlay));
        assert_int_equal(place_in_ranking(&position.board, alone, &chosen), 0);
        assert_int_equal(alone->plays[0].plies, limits.plies);
        for (const JudgedPlay *play = alone->plays + 1; play < alone->plays + alone->count; play++)
            assert_true(play->plies < play[-1].plies ||
                        (play->plies == play[-1].plies && play->equity <= play[-1].equity));
    }
    searcher_destroy(team);
}

TEST(a_bot_that_looks_ahead_plays_what_a_query_ranks_first)
{
    Random random = random_stream(18, 0);
    SearchLimits limits = {1};
    for (int i = 0; i < (is_slow_machine() ? 20 : 1000); i++) {
        Position position = random_position(&random);
        Play chosen = choose_play(default_searcher(), &position, &limits);
        const Ranking *ranking = rank_plays(default_searcher(), &position, &limits, NONE_NAMED);
        assert_int_equal(place_in_ranking(&position.board, ranking, &chosen), 0);
    }
}

TEST(a_named_play_gets_the_full_depth)
{
    Position position = position_from("start 31");
    Play poor;
    assert_true(play_parse("6/3 6/5", &position.board, position.dice, &poor, &error));
    const Ranking *ranking =
        rank_plays(default_searcher(), &position, &(SearchLimits){2}, (NamedPlays){&poor, 1});
    assert_int_equal(ranking->plays[place_in_ranking(&position.board, ranking, &poor)].plies, 2);
}

TEST(a_search_that_runs_out_of_time_keeps_its_last_whole_ply)
{
    Position position = position_from("start 43");
    JudgedPlay hurried =
        rank_plays(default_searcher(), &position, &(SearchLimits){MAX_PLIES, 1e-9}, NONE_NAMED)
            ->plays[0];
    JudgedPlay calm =
        rank_plays(default_searcher(), &position, &(SearchLimits){0}, NONE_NAMED)->plays[0];
    assert_memory_equal(&hurried, &calm, sizeof calm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_openings_are_the_books),
        cmocka_unit_test(decided_positions_are_still_played_sensibly),
        cmocka_unit_test(the_score_changes_the_play),
        cmocka_unit_test(an_equity_does_not_depend_on_the_scores_that_were_asked_before),
        cmocka_unit_test(a_ply_is_the_mean_of_the_best_plays),
        cmocka_unit_test(the_pruning_net_hides_no_way_to_save_the_gammon),
        cmocka_unit_test(rankings_are_ordered_and_the_same_on_any_threads),
        cmocka_unit_test(a_bot_that_looks_ahead_plays_what_a_query_ranks_first),
        cmocka_unit_test(a_named_play_gets_the_full_depth),
        cmocka_unit_test(a_search_that_runs_out_of_time_keeps_its_last_whole_ply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
