#include "tests/support/testing.h"

#include "base/tally.h"
#include "eval/net/shipped.h"
#include "train/games/distil.h"
#include "train/games/selfplay.h"

static Error error;
static Actor actor;
static Trajectory trajectory;
static Episode episode;

static void use_net(const Model *model)
{
    evaluator_destroy(actor.evaluator);
    actor.evaluator = evaluator_create(model, backend_fastest(), &error);
    actor.evaluator->reset(actor.evaluator, (Conditions){.use_tables = true,
                                                         .score_matters = knows_score(model),
                                                         .every_rule_matters = true});
    actor.options.player = actor.options.student = model;
}

static void begin(GameOptions options, int number)
{
    options.player = options.student = actor.options.player;
    options.plays_for_money = true;
    options.filter = (Filter){.count = 3, .margin = 0.05F};
    actor_begin_game(&actor, &options, random_stream(12, number));
}

static double equity_of(const Board *board)
{
    return money_equity(evaluate_position(actor.evaluator, board).chances[HEAD_MONEY]);
}

static const Example *example_at(int index)
{
    return (const Example *)episode.examples.data + index;
}

static float target_at(int index)
{
    return money_equity(example_at(index)->chances[HEAD_MONEY]);
}

TEST(a_games_errors_add_up_to_a_rollout_without_luck)
{
    use_net(default_engine()->model);
    Board race = position_from("12:15 / 12:15").board;
    Tally rolled_out = {0};
    for (int game = 0; game < 100; game++) {
        begin((GameOptions){.average_dice = true}, game);
        self_play(&actor, &trajectory, (Start){race}, &episode);
        tally_add(&rolled_out, equity_of(&race) + episode.start.gap);
    }
    assert_near(rolled_out.mean, 0.12, 0.03); /* the side on roll wins 56% */
}

TEST(siblings_are_close_plays_whose_gap_has_no_later_noise)
{
    use_net(default_engine()->model);
    Tally gaps = {0};
    for (int game = 0; game < 10; game++) {
        begin((GameOptions){.average_dice = true, .lambda = 1, .pairs_siblings = true}, game);
        self_play(&actor, &trajectory, (Start){starting_board(VARIANT_STANDARD)}, &episode);
        assert_false(example_at(0)->is_sibling);
        for (int i = 1; i < episode_size(&episode); i++) {
            if (!example_at(i)->is_sibling)
                continue;
            assert_false(example_at(i - 1)->is_sibling);
            assert_memory_not_equal(&example_at(i)->inputs, &example_at(i - 1)->inputs,
                                    sizeof(ActiveInputs));
            tally_add(&gaps, fabsf(target_at(i - 1) - target_at(i)));
        }
    }
    assert_true(gaps.count > 100);
    assert_near(gaps.mean, 0.025, 0.015);
}

TEST(self_play_and_distilling_find_the_play_that_saves_the_gammon)
{
    Model *fast = model_open("fast", &error);
    use_net(fast);
    Board last_chance = position_from("7:1 6:6 5:3 4:1 3:2 2:2 / 1:2").board;
    int distilled = 0;
    for (int game = 0; game < 10 * DISTINCT_ROLLS; game++) {
        Start start = {last_chance, ROLLS[game % DISTINCT_ROLLS]};
        begin((GameOptions){0}, game);
        self_play(&actor, &trajectory, start, &episode);
        assert_near(equity_of(&last_chance) + episode.start.gap, -1, 1e-4);
        distil_game(&actor, start, &episode);
        float best = -INFINITY;
        for (int i = 0; i < episode_size(&episode); i++)
            best = MAX(best, target_at(i));
        if (episode_size(&episode) > 0 && ++distilled) /* only some turns of a race teach */
            assert_near(best, -1, 1e-4);
    }
    assert_true(distilled > 0);
    use_net(default_engine()->model);
    model_destroy(fast);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_games_errors_add_up_to_a_rollout_without_luck),
        cmocka_unit_test(siblings_are_close_plays_whose_gap_has_no_later_noise),
        cmocka_unit_test(self_play_and_distilling_find_the_play_that_saves_the_gammon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
