#include "apps/arena/bot_options.h"
#include "apps/arena/commands.h"
#include "apps/arena/report.h"
#include "apps/arena/shares/arena_share.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/output.h"

#include <inttypes.h>

enum { DEFAULT_GAMES = 1000, DEFAULT_MATCHES = 100, MOST_GAMES_OF_SPRT = 10000000 };

typedef struct {
    ArenaPlan plan;
    bool differences;
    int trials;
    char save[MAX_FIELD_TEXT], starts[MAX_FIELD_TEXT], part[MAX_FIELD_TEXT];
    bool overwrite;
    Progress progress;
} Options;

#define AT(member) offsetof(Options, member)

static const Field FIELDS[] = {
    {"games", FIELD_INT64, AT(plan.games), "games, or matches, for each pair of bots", .low = 1,
     .high = 1e10},
    {"match", FIELD_INT, AT(plan.match_length), "play matches to this length, not for money",
     .high = LONGEST_MATCH},
    {"save", FIELD_TEXT, AT(save), .help = "DIR: write each game or match as a .mat file"},
    {"overwrite", FIELD_BOOL, AT(overwrite), .help = "let --save replace any file"},
    {"starts", FIELD_TEXT, AT(starts),
     .help = "FILE: begin each pair of games from its next position"},
    {"part", FIELD_TEXT, AT(part), .help = "K/N: play only the Kth of N shares, for `shesh merge`"},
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

static void name_file(const Arena *arena, const Duel *duel, int64_t number, char path[LONGEST_PATH])
{
    const Options *options = arena->context;
    char pairing[32] = "";
    if (arena->bot_count > 2)
        snprintf(pairing, sizeof pairing, "%d-%d-", duel->bots[0] + 1, duel->bots[1] + 1);
    snprintf(path, LONGEST_PATH, "%s/%s%s-%06" PRId64 ".mat", options->save, pairing,
             arena->plan.match_length == MONEY ? "game" : "match", number);
}

static bool after_round(const Arena *arena, const Duel *duel, const Match *matches, int count,
                        Error *error)
{
    Options *options = arena->context;
    int64_t played = arena_played(arena);
    int64_t before = games_before_part(&arena->plan);
    int64_t games = games_to_end_of_part(&arena->plan) - before;
    progress_show(&options->progress, (double)played / (double)(games * arena->duel_count),
                  "%" PRId64 " played  %+.4f +- %.4f", played, arena->duels[0].adjusted.mean,
                  tally_ci95(&arena->duels[0].adjusted));
    bool ok = true;
    for (int i = 0; ok && options->save[0] && i < count; i++) {
        char path[LONGEST_PATH];
        Buffer text = {0};
        name_file(arena, duel, before + duel->played - count + i + 1, path);
        mat_write(&matches[i], &text);
        ok = file_write_and_free(path, &text, error);
    }
    return ok;
}

/* Checks every file that the games could need, before any is played. */
static bool prepare_folder(const Arena *arena, const Options *options, Error *error)
{
    enum { MOST_CHECKED = 1000000 };
    int64_t first = games_before_part(&arena->plan) + 1;
    int64_t last = MIN(games_to_end_of_part(&arena->plan), first + MOST_CHECKED);
    if (!folder_make(options->save, error))
        return false;
    for (int pair = 0; pair < arena->bot_count * arena->bot_count; pair++) {
        Duel duel = {.bots = {pair / arena->bot_count, pair % arena->bot_count}};
        for (int64_t number = first; duel.bots[0] < duel.bots[1] && number <= last; number++) {
            char path[LONGEST_PATH];
            name_file(arena, &duel, number, path);
            if ((number == first || file_exists(path)) &&
                !output_check(&(Output){.path = path,
                                        .kind = FILE_MATCH,
                                        .may_overwrite = options->overwrite,
                                        .must_be_new = true},
                              error))
                return file_exists(path) &&
                       failed_in(error, "%.200s already holds saved games", options->save);
        }
    }
    return true;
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
        plan->games = plan->stops_at_verdict        ? MOST_GAMES_OF_SPRT
                      : plan->match_length != MONEY ? DEFAULT_MATCHES
                                                    : plan->games;
    if (plan->stops_at_verdict && invocation->operand_count > 2)
        return bad_input(error, "--sprt compares exactly two bots");
    if (plan->hypotheses.low >= plan->hypotheses.high)
        return bad_input(error, "--sprt-low must be below --sprt-high");
    return check_given_rules(invocation, &plan->rules, plan->match_length, error);
}

static bool read_bots(const Invocation *invocation, BotOptions *bot_options, const ArenaPlan *plan,
                      BotSpec *bots, Error *error)
{
    Rules rules = plan->rules;
    Position start = game_begin(rules, (Score){.length = plan->match_length}).now;
    for (int i = 0; i < invocation->operand_count; i++) {
        BotSpec defaults = default_bot(bot_options, invocation);
        defaults.strength.seed ^= i; /* so that two noisy bots err differently */
        if (!bot_spec_parse(invocation->operands[i], &defaults, &bots[i], error))
            return false;
        if (bots[i].kind == BOT_UBGI && !why_no_double(&start))
            return bad_input(error,
                             "%.150s cannot play with the cube, because UBGI has no question "
                             "for a take: give --cubeless",
                             bots[i].name);
        Error warning;
        if (bots[i].own_model &&
            !check_triple_rule(bots[i].own_model, bots[i].name, rules.triple, &warning))
            warn("%s", warning.message);
        else if (bots[i].kind == BOT_NET && !bots[i].own_model)
            warn_of_rules(bot_options, rules);
        else if (bots[i].kind == BOT_GNUBG && rules.triple != TRIPLE_STANDARD)
            warn("GNU Backgammon knows only the standard triple rule");
        for (int other = 0; other < i; other++)
            if (bots_play_alike(&bots[other], &bots[i]))
                warn("%s and %s are the same net, '%s', with the same settings: it plays itself",
                     bots[other].name, bots[i].name, bots[i].weights);
    }
    return true;
}

/* What each share plays may not depend on the others' results, or on the machine. */
static bool read_part(const Invocation *invocation, Options *options, const BotSpec *bots,
                      Error *error)
{
    ArenaPlan *plan = &options->plan;
    if (!was_given(invocation, "part"))
        return true;
    if (!part_parse(options->part, &plan->part, error))
        return false;
    if (plan->stops_at_verdict)
        return bad_input(error, "--part cannot stop early: leave out --sprt");
    for (int i = 0; i < invocation->operand_count; i++)
        if (bots[i].strength.limits.seconds > 0)
            return bad_input(error,
                             "--part cannot go by the clock, as %.150s does: give it plies, "
                             "and not time or deep",
                             bots[i].name);
    if (!was_given(invocation, "seed") || !was_given(invocation, "games"))
        return bad_input(error, "--part needs the same --seed and --games for every share");
    return plan->part.count <= rounds_of_each_duel(plan) ||
           bad_input(error, "--part: %" PRId64 " games, played in pairs, cannot make %d shares",
                     plan->games, plan->part.count);
}

/* Only a part that was played to its end gets a share. */
static bool print_as_json(const Arena *arena, bool ok, Error *error)
{
    json_t *answer = arena_json(arena, ok ? NULL : error->message);
    if (ok && arena->rounds && !*arena->plan.cancelled)
        ok = set_arena_share(answer, arena, error);
    print_json(answer);
    return ok;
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
        return print_as_json(arena, ok, error);
    if (ok || arena_played(arena) > 0)
        print_arena(arena);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.plan = {.games = DEFAULT_GAMES, .hypotheses = {.low = -0.01, .high = 0.01}},
                       .trials = THROWS};
    BotOptions bot_options;
    BotSpec bots[MAX_BOTS] = {0};
    StartList starts = {0};
    FREED_BY(buffer_free) Buffer rounds = {0};
    FieldGroup groups[] = {{"Arena", FIELDS, &options},
                           rules_options(&options.plan.rules),
                           {"Table rules", VARIANT_FIELDS, &options.plan.rules},
                           BOT_OPTION_GROUPS(&bot_options, DEFAULT_BOT_PLIES),
                           {0}};
    options.plan.cancelled = bot_options.settings.limits.cancelled = catch_interrupts();
    bool ok = read_arguments(invocation, groups, error) &&
              settle_plan(invocation, &options, error) &&
              bot_options_open(&bot_options, invocation, error) &&
              (!options.starts[0] || starts_load(options.starts, &starts, error)) &&
              read_bots(invocation, &bot_options, &options.plan, bots, error) &&
              read_part(invocation, &options, bots, error);

    options.plan.starts = options.starts[0] ? &starts : NULL;
    options.plan.referee = bot_options.engine;
    Arena arena = {.plan = options.plan,
                   .bot_count = invocation->operand_count,
                   .bots = bots,
                   .after_round = after_round,
                   .context = &options,
                   .rounds = options.plan.part.count > 0 ? &rounds : NULL};
    ok = ok && (!options.save[0] || prepare_folder(&arena, &options, error)) &&
         play(invocation, &arena, &options, error);
    for (int i = 0; i < MAX_BOTS; i++)
        bot_spec_free(&bots[i]);
    starts_free(&starts);
    bot_options_close(&bot_options);
    return ok;
}

const Command ARENA_COMMAND = {
    .name = "arena",
    .operands = "BOT BOT [BOT]...",
    .summary =
        "Pit bots against each other.\n"
        "BOT is NAME[,KEY=VALUE]..., where NAME is shesh, fast, a weight file, random, heuristic,\n"
        "gnubg, external=HOST:PORT, exec=COMMAND or ubgi=COMMAND. The keys are plies, time, deep,\n"
        "breadth, backend, no-tables, level, noise, seed, timeout and name. A UBGI engine cannot "
        "be "
        "asked\n"
        "for a take, so it needs --cubeless. Ctrl-C prints the result so far.",
    .examples = "  shesh arena run/latest.net shesh --plies 0 --games 2000\n"
                "  shesh arena shesh,plies=1 gnubg,plies=0 --match 7 --games 200 --save games\n"
                "  shesh arena new.net old.net --plies 0 --sprt\n",
    .fewest_operands = 2,
    .most_operands = MAX_BOTS,
    .run = run,
};
