#include "tests/support/testing.h"

#include "apps/arena/arena.h"
#include "apps/arena/protocol.h"
#include "engine/formats/xgid.h"

static Error error;

static const Duel *duel(const char *first, const char *second, ArenaPlan plan)
{
    static Arena arena;
    static BotSpec bots[2];
    for (int i = 0; i < 2; i++) {
        BotSpec defaults = {.strength.seed = (int64_t)plan.seed * 2 + i,
                            .engine = *default_engine()};
        assert_true(bot_spec_parse(i ? second : first, &defaults, &bots[i], &error));
    }
    plan.referee = *default_engine();
    arena = (Arena){plan, 2, bots};
    assert_true(arena_run(&arena, &error));
    return arena.duels;
}

TEST(duplicate_dice_cancel_between_equals)
{
    const Duel *result =
        duel("shesh", "shesh", (ArenaPlan){rules_default(), .games = 4, .threads = 2});
    assert_near(result->points_raw.mean, 0, 0);
    assert_near(result->adjusted.mean, 0, 1e-6);
}

TEST(a_seed_gives_the_same_games_on_any_threads)
{
    ArenaPlan plan = {rules_default(), 2, .games = 3, 1, .threads = 1};
    Duel alone = *duel("shesh,noise=0.05", "heuristic", plan);
    plan.threads = 3;
    const Duel *shared = duel("shesh,noise=0.05", "heuristic", plan);
    assert_int_equal(alone.played, 3);
    assert_int_equal(alone.games, shared->games);
    assert_memory_equal(&alone.adjusted, &shared->adjusted, sizeof(Tally));
}

/* How many different plays of an opening 21 a bot makes in 40 games. */
static int openings_of(const char *name)
{
    BotSpec spec;
    assert_true(bot_spec_parse(name, &(BotSpec){.engine = *default_engine()}, &spec, &error));
    Bot *bot = bot_create(&spec, rules_default(), &error);
    Position start = game_begin(rules_default(), (Score){0}).now;
    start.dice = dice_of(2, 1);
    Board seen[40];
    int count = 0;
    for (uint64_t game = 0; game < 40; game++) {
        Match match = {.rules.cubeless = true};
        Table table = {.bots = {bot, bot}, .names = {"a", "b"}};
        assert_true(table_play(&table, &match, &start, (Deal){.seed = 1, .game = game}, &error));
        seen[count] = game_position_after(match_game(&match, 0), 0)->board;
        int first = 0;
        while (!board_equal(&seen[first], &seen[count]))
            first++;
        count += first == count;
        match_free(&match);
    }
    bot_destroy(bot);
    return count;
}

TEST(a_bots_mistakes_change_from_game_to_game)
{
    assert_int_equal(openings_of("shesh"), 1);
    assert_true(openings_of("shesh,noise=0.1") >= 4);
    assert_true(openings_of("random") >= 8);
}

TEST(intervals_hold_the_truth_95_times_in_100)
{
    int held[2] = {0};
    if (is_slow_machine())
        skip();
    for (int seed = 0; seed < 100; seed++) {
        const Duel *result = duel("shesh", "shesh",
                                  (ArenaPlan){rules_default(), .games = how_many(40, 200), seed, 2,
                                              .no_duplicate = true});
        held[0] += fabs(result->points_raw.mean) <= tally_ci95(&result->points_raw);
        held[1] += fabs(result->adjusted.mean) <= tally_ci95(&result->adjusted);
    }
    print_message("raw %d, adjusted %d\n", held[0], held[1]);
    assert_in_range(held[0], 89, 99);
    assert_in_range(held[1], 89, 99);
}

TEST(the_sequential_test_and_the_differences_find_the_better_bot)
{
    if (is_slow_machine())
        skip();
    ArenaPlan plan = {{.cubeless = true},
                      .games = 100000,
                      .threads = 2,
                      .stops_at_verdict = true,
                      .hypotheses = {-0.02, 0.02}};
    const Duel *result = duel("shesh,noise=0.05", "shesh", plan);
    assert_int_equal(duel_verdict(result, plan.hypotheses), VERDICT_LOW);
    assert_true(result->played < 1000);

    result = duel("shesh", "random",
                  (ArenaPlan){rules_default(), .games = 2, .threads = 2, .difference_trials = 2});
    assert_in_range(result->differences.differing, 5, result->differences.decisions);
    assert_true(result->differences.gain > 0);
}

static bool play_alike(const char *first, const char *second)
{
    BotSpec bots[2];
    for (int i = 0; i < 2; i++) {
        BotSpec defaults = {.strength.seed = i, .engine = *default_engine()};
        assert_true(bot_spec_parse(i ? second : first, &defaults, &bots[i], &error));
    }
    bool are_alike = bots_play_alike(&bots[0], &bots[1]);
    bot_spec_free(&bots[0]);
    bot_spec_free(&bots[1]);
    return are_alike;
}

TEST(a_bot_plays_itself_only_if_every_setting_is_the_same)
{
    const char *const others[] = {"shesh,plies=1,time=1s,deep",
                                  "shesh,plies=2,time=1s",
                                  "shesh,plies=1,time=2s",
                                  "shesh,plies=1,time=1s,breadth=all",
                                  "shesh,plies=1,time=1s,no-tables=yes",
                                  "shesh,plies=1,time=1s,noise=0.1",
                                  "fast,plies=1,time=1s"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_false(play_alike("shesh,plies=1,time=1s", others[i]));
    assert_true(play_alike("shesh,level=full", "shesh,plies=3"));
    assert_true(play_alike("shesh,level=8,seed=7", "shesh,level=intermediate,seed=7"));
    assert_false(play_alike("shesh,level=8,seed=7", "shesh,level=9,seed=7"));
    assert_false(play_alike("shesh,level=8,seed=7", "shesh,level=8,seed=7,plies=1"));
    assert_false(play_alike("shesh,level=8", "shesh,level=8"));
    assert_true(play_alike("shesh,deep", "default,deep,name=other"));
    assert_false(play_alike("shesh,noise=0.1", "shesh,noise=0.1"));
    assert_true(play_alike("shesh,noise=0.1,seed=7", "shesh,noise=0.1,seed=7"));
}

TEST(ratings_are_edges_over_the_field)
{
    const Duel duels[] = {{{0, 1}, .adjusted.mean = 0.1},
                          {{0, 2}, .adjusted.mean = 0.5},
                          {{1, 2}, .adjusted.mean = 0.4}};
    assert_near(rate_bot(duels, 3, 3, 0).edge, 0.2, 1e-9);
    assert_near(rate_bot(duels, 3, 3, 2).edge, -0.3, 1e-9);
}

TEST(questions_in_the_protocol_read_back)
{
    Random random = random_stream(18, 0);
    for (int i = 0; i < 2000; i++) {
        Position position = random_position(&random);
        Position read;
        position.seat = 1;
        if (i % 2 && !why_no_double(&position)) {
            position.dice = (Dice){0};
            position.offer = OFFER_DOUBLE;
        }
        assert_true(protocol_read_question(protocol_question(&position).text, rules_default(),
                                           &read, &error));
        assert_string_equal(xgid(&read).text, xgid(&position).text);
    }
}

TEST(a_command_keeps_its_own_commas)
{
    BotSpec spec;
    assert_true(
        bot_spec_parse("exec=bot --sizes 1,2,x=3,timeout=5s", &(BotSpec){0}, &spec, &error));
    assert_string_equal(spec.target, "bot --sizes 1,2,x=3");
    assert_near(spec.timeout, 5, 0);
    assert_false(bot_spec_parse("shesh,ply=2", &(BotSpec){0}, &spec, &error));
    assert_contains(error.message, "ply=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(duplicate_dice_cancel_between_equals),
        cmocka_unit_test(a_seed_gives_the_same_games_on_any_threads),
        cmocka_unit_test(a_bots_mistakes_change_from_game_to_game),
        cmocka_unit_test(intervals_hold_the_truth_95_times_in_100),
        cmocka_unit_test(the_sequential_test_and_the_differences_find_the_better_bot),
        cmocka_unit_test(a_bot_plays_itself_only_if_every_setting_is_the_same),
        cmocka_unit_test(ratings_are_edges_over_the_field),
        cmocka_unit_test(questions_in_the_protocol_read_back),
        cmocka_unit_test(a_command_keeps_its_own_commas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
