#include "base/common.h"
#include "base/file.h"
#include "cli/shesh/arena/report.h"
#include "cli/shesh/commands.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/table_options.h"
#include "records/mat.h"

#include <inttypes.h>
#include <limits.h>

typedef struct {
    ArenaPlan plan;
    bool differences;
    int trials;
    char save[MAX_FIELD_TEXT];
    Progress progress;
} Options;

#define AT(member) offsetof(Options, member)

static const Field FIELDS[] = {
    {"games", FIELD_INT64, AT(plan.games), "games, or matches, for each pair of bots", .low = 1,
     .high = 1e10},
    {"match", FIELD_INT, AT(plan.match_length), "play matches to this length, not for money",
     .high = LONGEST_MATCH},
    {"save", FIELD_TEXT, AT(save), .help = "DIR: write each game or match as a .mat file"},
    {"sprt", FIELD_BOOL, AT(plan.stops_at_verdict),
     .help = "stop when a sequential test decides between two edges"},
    {"sprt-low", FIELD_REAL, AT(plan.hypotheses.low), "the lower edge", .low = -10, .high = 10},
    {"sprt-high", FIELD_REAL, AT(plan.hypotheses.high), "the higher edge", .low = -10, .high = 10},
    {"differences", FIELD_BOOL, AT(differences),
     .help = "also roll out each decision on which the bots differ"},
    {"trials", FIELD_INT, AT(trials), "for each of those rollouts", .low = 1, .high = 100000},
    {"no-duplicate", FIELD_BOOL, AT(plan.no_duplicate), .help = "fresh dice for every game"},
    {"no-luck", FIELD_BOOL, AT(plan.no_luck), .help = "do not adjust for luck"},
    {"luck-plies", FIELD_INT, AT(plan.luck_plies), "look-ahead in judging luck; 1 suits slow bots",
     .high = 2},
    {0},
};

static void name_file(const Arena *arena, const Duel *duel, int64_t number, char path[PATH_MAX])
{
    const Options *options = arena->context;
    char pairing[32] = "";
    if (arena->bot_count > 2)
        snprintf(pairing, sizeof pairing, "%d-%d-", duel->bots[0] + 1, duel->bots[1] + 1);
    snprintf(path, PATH_MAX, "%s/%s%s-%06" PRId64 ".mat", options->save, pairing,
             arena->plan.match_length == MONEY ? "game" : "match", number);
}

static bool after_round(const Arena *arena, const Duel *duel, const Round *round, Error *error)
{
    Options *options = arena->context;
    int64_t played = arena_played(arena);
    progress_show(&options->progress,
                  (double)played / (double)(arena->plan.games * arena->duel_count),
                  "%" PRId64 " played  %+.4f +- %.4f", played, arena->duels[0].adjusted.mean,
                  tally_ci95(&arena->duels[0].adjusted));
    bool ok = true;
    for (int i = 0; ok && options->save[0] && i < round->count; i++) {
        char path[PATH_MAX];
        Buffer text = {0};
        name_file(arena, duel, duel->played - round->count + i + 1, path);
        mat_write(&round->matches[i], &text);
        ok = file_write_and_free(path, &text, error);
    }
    return ok;
}

static bool prepare_folder(const Arena *arena, const Options *options, Error *error)
{
    char first[PATH_MAX];
    name_file(arena, &(Duel){.bots = {0, 1}}, 1, first);
    if (file_exists(first))
        return bad_input(error, "%.200s already holds saved games: choose another folder",
                         options->save);
    return folder_make(options->save, error);
}

static bool settle_plan(const Invocation *invocation, Options *options, Error *error)
{
    ArenaPlan *plan = &options->plan;
    plan->seed = (uint64_t)invocation->seed;
    plan->threads = invocation->threads;
    plan->difference_trials = options->differences ? options->trials : 0;
    plan->stops_at_verdict |=
        was_given(invocation, "sprt-low") || was_given(invocation, "sprt-high");
    if (!was_given(invocation, "games"))
        plan->games = plan->stops_at_verdict        ? 10000000
                      : plan->match_length != MONEY ? 100
                                                    : plan->games;
    if (plan->stops_at_verdict && invocation->operand_count > 2)
        return bad_input(error, "--sprt compares exactly two bots");
    if (plan->hypotheses.low >= plan->hypotheses.high)
        return bad_input(error, "--sprt-low must be below --sprt-high");
    return check_rules(invocation, &plan->rules, plan->match_length, error);
}

static bool read_bots(const Invocation *invocation, Engine *engine, Rules rules, BotSpec *bots,
                      Error *error)
{
    for (int i = 0; i < invocation->operand_count; i++) {
        BotSpec defaults = engine_bot(engine, invocation);
        defaults.seed ^= i;
        if (!bot_spec_parse(invocation->operands[i], &defaults, &bots[i], error))
            return false;
        if (bots[i].own_model)
            warn_of_triple_rule(bots[i].own_model, bots[i].name, rules.triple);
        else if (bots[i].kind == BOT_NET)
            engine_check_rules(engine, rules);
        else if (bots[i].kind == BOT_GNUBG && rules.triple != TRIPLE_STANDARD)
            warn("GNU Backgammon knows only the standard triple rule");
    }
    return true;
}

/* The results so far are printed whatever stopped the games. */
static bool play(const Invocation *invocation, Arena *arena, Options *options, Error *error)
{
    options->progress = progress_begin(0);
    bool ok = arena_run(arena, error);
    progress_clear(&options->progress);
    if (!ok && error->kind == ERROR_BAD_INPUT)
        return false;
    if (*arena->plan.cancelled)
        warn("interrupted; these are the results so far");
    if (invocation->json)
        print_json(arena_json(arena, ok ? NULL : error->message));
    else if (ok || arena_played(arena) > 0)
        print_arena(arena);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.plan = {.games = 1000, .hypotheses = {-0.01, 0.01}}, .trials = THROWS};
    Engine engine;
    BotSpec bots[MAX_BOTS] = {0};
    OptionGroup groups[] = {{"Arena", FIELDS, &options},
                            rules_options(&options.plan.rules),
                            engine_options(&engine, 2),
                            {0}};
    options.plan.cancelled = engine.effort.cancelled = catch_interrupts();
    bool ok = read_arguments(invocation, groups, error) &&
              settle_plan(invocation, &options, error) && engine_open(&engine, invocation, error) &&
              read_bots(invocation, &engine, options.plan.rules, bots, error);

    options.plan.referee = engine.knowledge;
    Arena arena = {options.plan, invocation->operand_count, bots, after_round, .context = &options};
    ok = ok && (!options.save[0] || prepare_folder(&arena, &options, error)) &&
         play(invocation, &arena, &options, error);
    for (int i = 0; i < MAX_BOTS; i++)
        bot_spec_free(&bots[i]);
    engine_close(&engine);
    return ok;
}

const Command ARENA_COMMAND = {
    "arena",
    "BOT BOT [BOT]...",
    "Pit bots against each other.\n"
    "BOT is NAME[,KEY=VALUE]..., where NAME is shesh, fast, a weight file, random, heuristic,\n"
    "gnubg, external=HOST:PORT or exec=COMMAND. The keys are plies, time, breadth, backend,\n"
    "no-tables, noise, seed, timeout and name. Ctrl-C prints the result so far.",
    "  shesh arena run/latest.net shesh --plies 0 --games 2000\n"
    "  shesh arena shesh,plies=1 gnubg,plies=0 --match 7 --games 200 --save games\n"
    "  shesh arena new.net old.net --plies 0 --sprt\n",
    2,
    MAX_BOTS,
    run};
