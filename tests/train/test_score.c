/* Nets that know the score, whatever they have learned about it. */
#include "tests/support/testing.h"

#include "eval/cube/stakes_inputs.h"
#include "eval/net/shipped.h"
#include "train/games/game_stakes.h"
#include "train/inheritance.h"

static Error error;

static Model *money_net(void)
{
    return model_load(FIXTURES "/version-3/latest.net", &error);
}

static Model *grown_from(const Model *parent, Random *random)
{
    Architecture architecture = model_architecture(parent);
    architecture.learns_score = architecture.learns_cube = true;
    Model *model = model_create(&parent->notes, &architecture, &error);
    inherit_or_randomise(model, parent, random);
    return model;
}

/* Its heads disagree, and its corrections are far larger than true ones. */
static Model *wild_net(Random *random)
{
    Model *parent = money_net();
    Model *model = grown_from(parent, random);
    Net *nets[] = {&model->main, &model->stakes_net};
    for (int i = 0; i < COUNT_OF(nets); i++) {
        const Layer *last = &nets[i]->layers[nets[i]->depth - 1];
        for (size_t weight = 0; weight < layer_size(last); weight++)
            nets[i]->weights[last->offset + weight] += 0.05F * random_normal(random);
    }
    model_requantise(model);
    model_destroy(parent);
    return model;
}

static Searcher *searcher_of(const Model *model)
{
    return searcher_create(&(Engine){model, &KAZAROSS_XG2, backend_fastest()}, 1, &error);
}

static CubeDecision judged(Searcher *searcher, const char *text)
{
    Position position = position_from(text);
    return judge_cube(searcher, &position, &(SearchLimits){.plies = 0});
}

static Head heaviest_head(const char *text)
{
    Position position = position_from(text);
    Stakes stakes;
    stakes_of(&position, &KAZAROSS_XG2, &stakes);
    Blend blend = blend_for(gammon_prices(&stakes, OWNER_OWN, 0));
    for (Head head = 0; head < BLENDED_HEADS; head++)
        if (blend.weights[head] > 0.9F)
            return head;
    return HEADS;
}

TEST(each_head_answers_for_its_own_score)
{
    assert_int_equal(heaviest_head("start"), HEAD_MONEY);
    assert_int_equal(heaviest_head("start; triple anywhere"), HEAD_MONEY);
    assert_int_equal(heaviest_head("start; away dmp"), HEAD_DOUBLE_MATCH_POINT);
    assert_int_equal(heaviest_head("start; away gammon-go"), HEAD_GAMMON_GO);
    assert_int_equal(heaviest_head("start; away gammon-save"), HEAD_GAMMON_SAVE);
    assert_int_equal(heaviest_head("start; away 4-4; cube 2; owner me"), HEAD_GAMMONS_DECIDE);
}

/* The price that the blended heads were trained for, on average, for one side's gammons. */
static float blended_price(GammonPrices asked)
{
    Blend blend = blend_for(asked);
    double total = 0;
    float price = 0;
    for (Head head = 0; head < BLENDED_HEADS; head++) {
        assert_true(blend.weights[head] >= 0);
        total += blend.weights[head];
        price += blend.weights[head] * prices_of_payoffs(HEAD_PAYOFFS[head], TRIPLE_STANDARD).won;
    }
    assert_near(total, 1, 1e-5);
    return price;
}

TEST(a_blend_moves_smoothly_from_head_to_head)
{
    Random random = random_stream(30, 0);
    for (int i = 0; i < 200; i++) {
        GammonPrices asked = {3 * random_uniform(&random), 3 * random_uniform(&random)};
        GammonPrices dearer = {asked.won + 0.001F, asked.lost};
        assert_near(blended_price(dearer), blended_price(asked), 0.02);
    }
}

/* At 3-away 2-away with the cube on 2, the leader saves nearly as many gammons as at gammon-go. */
TEST(half_the_price_changes_play_by_far_more_than_half)
{
    Blend blend = blend_for((GammonPrices){.won = 1, .lost = 0});
    assert_true(blend.weights[HEAD_GAMMON_GO] > 0.8F);
    assert_near(blend.weights[HEAD_GAMMON_GO] + blend.weights[HEAD_DOUBLE_MATCH_POINT], 1, 1e-6);
}

TEST(a_net_that_starts_to_learn_the_score_gives_its_old_chances)
{
    Random random = random_stream(31, 0);
    Model *parent = money_net();
    Model *child = grown_from(parent, &random);
    Searcher *searchers[] = {searcher_of(parent), searcher_of(child)};
    for (int i = 0; i < 200; i++) {
        Position position = random_position(&random);
        position.rules.triple = TRIPLE_STANDARD;
        Chances old = judge_cube(searchers[0], &position, &(SearchLimits){0}).chances;
        Chances new = judge_cube(searchers[1], &position, &(SearchLimits){0}).chances;
        for (int result = 0; result < RESULTS; result++)
            assert_near(new.chance[result], old.chance[result], 1e-5);
    }
    for (int i = 0; i < COUNT_OF(searchers); i++)
        searcher_destroy(searchers[i]);
    model_destroy(parent);
    model_destroy(child);
}

TEST(the_chances_depend_on_the_stakes_and_not_on_the_last_question)
{
    Random random = random_stream(32, 0);
    Model *model = wild_net(&random);
    Searcher *searcher = searcher_of(model);
    const char *questions[] = {"start", "start; away dmp", "start; away gammon-go",
                               "start; away 3-5", "start; triple anywhere"};
    CubeDecision first[COUNT_OF(questions)];
    for (int i = 0; i < COUNT_OF(questions); i++) {
        first[i] = judged(searcher, questions[i]);
        assert_true(i == 0 || win_chance(first[i].chances) != win_chance(first[0].chances));
    }
    for (int i = COUNT_OF(questions) - 1; i >= 0; i--)
        assert_near(judged(searcher, questions[i]).no_double, first[i].no_double, 0);
    assert_near(first[1].no_double, 2 * win_chance(first[1].chances) - 1, 1e-6);
    searcher_destroy(searcher);
    model_destroy(model);
}

TEST(the_stakes_net_is_saved_with_the_others)
{
    Random random = random_stream(33, 0);
    Model *model = wild_net(&random);
    assert_true(model_save(model, scratch_path("net"), &error));
    Model *loaded = model_load(scratch_path("net"), &error);
    assert_true(net_equal(&loaded->playing_stakes_net, &model->stakes_net));
    model_destroy(model);
    model_destroy(loaded);
}

static void expect_lawful(const Valuation *valuation, const Node *node,
                          const Evaluation *evaluation)
{
    const Stakes *stakes = &valuation->stakes;
    CubefulValue value;
    value_without_search(valuation, node, evaluation, true, &value);
    const float *equity = value.equity;
    const float *payoffs = stakes->payoffs[node->side][0];
    float dead = expected_payoff(chances_at_level(valuation, node->side, 0, evaluation), payoffs);
    if (table_knows_equities(stakes, &node->board))
        return;
    assert_true(equity[node->side] >= dead - 1e-5);
    assert_true(equity[!node->side] <= dead + 1e-5);
    if (stakes->jacoby)
        return;
    assert_true(equity[OWNER_CENTRE] <= equity[node->side] + 1e-5);
    assert_true(equity[OWNER_CENTRE] >= equity[!node->side] - 1e-5);
}

TEST(the_laws_of_the_cube_hold_at_all_the_stakes_that_games_draw)
{
    static GameStakes stakes;
    Random random = random_stream(34, 0);
    Model *model = wild_net(&random);
    Evaluator *evaluator = evaluator_create(model, backend_fastest(), &error);
    int kinds[2][2] = {0};
    for (int i = 0; i < 2000; i++) {
        draw_stakes(model, model, &random, &stakes);
        const Valuation *valuation = &stakes.valuations[AT_SCORE];
        assert_true(valuation->score_matters);
        kinds[valuation->stakes.is_money][valuation->stakes.triple == TRIPLE_ANYWHERE]++;
        evaluator->reset(evaluator, (Conditions){valuation->stakes.triple, true, true});
        Node node = {random_position(&random).board, i % 2, states_up_to(0)};
        Evaluation evaluation = evaluate_position(evaluator, &node.board);
        expect_lawful(valuation, &node, &evaluation);

        float inputs[STAKES_INPUTS];
        describe_stakes(&valuation->stakes, node.side, OWNER_CENTRE, inputs);
        for (int input = 0; input < STAKES_INPUTS; input++)
            assert_near(inputs[input], 0, 1);
    }
    assert_true(kinds[0][0] && kinds[0][1] && kinds[1][0] && kinds[1][1]);
    evaluator_destroy(evaluator);
    model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_head_answers_for_its_own_score),
        cmocka_unit_test(a_blend_moves_smoothly_from_head_to_head),
        cmocka_unit_test(half_the_price_changes_play_by_far_more_than_half),
        cmocka_unit_test(a_net_that_starts_to_learn_the_score_gives_its_old_chances),
        cmocka_unit_test(the_chances_depend_on_the_stakes_and_not_on_the_last_question),
        cmocka_unit_test(the_stakes_net_is_saved_with_the_others),
        cmocka_unit_test(the_laws_of_the_cube_hold_at_all_the_stakes_that_games_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
