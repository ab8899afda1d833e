/* The search alone, on an evaluator simple enough to work out by hand. */
#include "tests/support/testing.h"

static int evaluations;

/* One part in 400 for each pip of lead, and no gammons. */
static float win_chance_after(const Board *after)
{
    return 0.5F + (float)(pips(&after->opp) - pips(&after->own)) / 400;
}

static void focus(Evaluator *self, const Board *board)
{
    (void)self;
    (void)board;
}

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    (void)prices;
    for (int i = 0; i < list->count; i++) {
        Board after = board_after(&self->board, &list->plays[i]);
        scores[i] = (int32_t)(2 * win_chance_after(&after) * SCORE_SCALE);
    }
    return true;
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *results)
{
    for (int i = 0; i < count; i++, evaluations++) {
        Board after = board_after(&self->board, &plays[i]);
        float wins = win_chance_after(&after);
        results[i] =
            evaluation_of_chances((Chances){{[WIN_SINGLE] = wins, [LOSE_SINGLE] = 1 - wins}});
    }
}

static void reset(Evaluator *self, Conditions conditions)
{
    (void)self;
    (void)conditions;
}

static void destroy(Evaluator *self)
{
    free(self);
}

static Evaluator *create(const Model *model, const Backend *backend, Error *error)
{
    (void)model;
    (void)backend;
    (void)error;
    Evaluator *fake = malloc(sizeof *fake);
    assert_non_null(fake);
    *fake = (Evaluator){
        .focus = focus, .score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    return fake;
}

static Searcher *fake_searcher(void)
{
    static const Model NO_MODEL;
    return searcher_create(&(Engine){&NO_MODEL, &KAZAROSS_XG2, {"fake", create}}, 1, &(Error){0});
}

TEST(each_ply_adds_the_mean_roll_for_the_side_that_throws_it)
{
    const double mean_roll = 49.0 / 6;
    Searcher *searcher = fake_searcher();
    Position position = position_from("12:15 / 12:14 11:1");
    position.rules.cubeless = true;
    for (int plies = 0; plies <= 3; plies++) {
        Chances chances =
            judge_cube(searcher, &position, &(SearchLimits){plies, .breadth = BREADTH_ALL}).chances;
        assert_near(win_chance(chances), 0.5 + (plies % 2 * mean_roll - 1) / 400, 1e-5);
    }
    searcher_destroy(searcher);
}

TEST(the_play_that_sends_most_pips_back_is_chosen)
{
    Searcher *searcher = fake_searcher();
    Position position = position_from("24:1 13:14 / 4:1 15:1 6:13 32");
    const Ranking *ranking =
        rank_plays(searcher, &position, &(SearchLimits){.plies = 0}, NONE_NAMED);
    assert_int_equal(ranking->plays[0].play.hits, only(21));
    assert_near(win_chance(ranking->plays[0].chances), 0.5 + (97 + 21 - 206 + 5) / 400.0, 1e-6);
    searcher_destroy(searcher);
}

TEST(a_position_is_evaluated_once_however_often_it_is_asked_for)
{
    Searcher *searcher = fake_searcher();
    Position position = position_from("start 21");
    evaluations = 0;
    int count = rank_plays(searcher, &position, &(SearchLimits){.plies = 0}, NONE_NAMED)->count;
    rank_plays(searcher, &position, &(SearchLimits){.plies = 0}, NONE_NAMED);
    assert_int_equal(evaluations, count);
    searcher_destroy(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ply_adds_the_mean_roll_for_the_side_that_throws_it),
        cmocka_unit_test(the_play_that_sends_most_pips_back_is_chosen),
        cmocka_unit_test(a_position_is_evaluated_once_however_often_it_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
