#include "base/clock.h"
#include "base/common.h"
#include "base/file.h"
#include "cli/shesh/commands.h"
#include "cli/shesh/rollout/report.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/table_options.h"
#include "engine/notation.h"
#include "eval/rollout_file.h"

typedef struct {
    RolloutSettings settings;
    int trials, top;
    bool until_clear;
    char play[MAX_FIELD_TEXT], save[MAX_FIELD_TEXT], resume[MAX_FIELD_TEXT];
} Options;

static const Field FIELDS[] = {
    {"trials", FIELD_INT, offsetof(Options, trials),
     "games for each candidate; if left out, fewer once the best is clear", .low = 1,
     .high = MAX_TRIALS},
    {"until-clear", FIELD_BOOL, offsetof(Options, until_clear),
     .help = "stop early even with --trials"},
    {"top", FIELD_INT, offsetof(Options, top), "how many of the best plays to roll out", .low = 1,
     .high = MAX_CANDIDATES},
    {"play", FIELD_TEXT, offsetof(Options, play),
     .help = "PLAY: roll out this play instead; may be repeated"},
    {"truncate", FIELD_INT, offsetof(Options, settings.truncate),
     "end each game with the net's verdict after so many turns", .high = 1000},
    {"no-variance-reduction", FIELD_BOOL, offsetof(Options, settings.no_variance_reduction),
     .help = "leave the luck in"},
    {"save", FIELD_TEXT, offsetof(Options, save),
     .help = "FILE: keep the rollout, to extend it later"},
    {"resume", FIELD_TEXT, offsetof(Options, resume),
     .help = "FILE: add --trials to a saved rollout, and save it again"},
    {0},
};

static bool add_named_plays(const Invocation *invocation, Rollout *rollout, Error *error)
{
    const Position *position = &rollout->position;
    const char *text = NULL;
    for (int i = 0; (text = given_value(invocation, "play", i)); i++) {
        Play play;
        if (i == MAX_CANDIDATES)
            return bad_input(error, "at most %d plays can be rolled out together", MAX_CANDIDATES);
        if (!is_rolled(position->dice))
            return bad_input(error, "--play needs dice after the position");
        if (!play_parse(text, &position->board, position->dice, &play, error))
            return failed_in(error, "--play '%.60s'", text);
        rollout_add_play(rollout, &play);
    }
    return true;
}

static bool choose_candidates(const Invocation *invocation, const Options *options,
                              Searcher *searcher, Rollout *rollout, Error *error)
{
    const Position *position = &rollout->position;
    if (!can_judge(searcher_knowledge(searcher), position, error) ||
        !add_named_plays(invocation, rollout, error))
        return false;
    if (!is_rolled(position->dice) || (rollout->count > 0 && !was_given(invocation, "top")))
        return true;
    const Ranking *ranking =
        rank_plays(searcher, position, &(Effort){.plies = 2, .breadth = BREADTH_WIDE}, NULL);
    for (int i = 0; i < MIN(options->top, ranking->count); i++)
        rollout_add_play(rollout, &ranking->plays[i].play);
    return true;
}

static bool begin(const Invocation *invocation, Options *options, const Engine *engine,
                  Rollout *rollout, Error *error)
{
    Position position;
    if (invocation->operand_count == 0)
        return bad_input(error, "rollout needs POSITION [DICE], or --resume FILE; see --help");
    if (options->save[0] && file_exists(options->save))
        return bad_input(error, "%.200s exists: extend it with --resume, or choose another name",
                         options->save);
    if (!position_from_operands(invocation, invocation->operand_count, &position, error) ||
        !apply_to_position(invocation, &position, error))
        return false;
    options->settings.seed = invocation->seed;
    options->settings.plies = engine->effort.plies;
    options->settings.no_tables = engine->effort.no_tables;
    rollout_begin(rollout, &position, &options->settings);

    Searcher *searcher = searcher_create(&engine->knowledge, 1, error);
    bool ok = searcher && choose_candidates(invocation, options, searcher, rollout, error);
    searcher_destroy(searcher);
    return ok;
}

static bool resume(const Invocation *invocation, Options *options, const Engine *engine,
                   Rollout *rollout, Error *error)
{
    static const char *const SETTLED[] = {
        "seed",   "plies",   "top",   "play",  "truncate", "no-tables", "no-variance-reduction",
        "cube",   "owner",   "match", "score", "crawford", "cubeless",  "max-cube",
        "jacoby", "beavers", "triple"};
    for (int i = 0; i < COUNT_OF(SETTLED); i++)
        if (was_given(invocation, SETTLED[i]))
            return bad_input(error, "--%s cannot change in a resumed rollout", SETTLED[i]);
    if (invocation->operand_count > 0)
        return bad_input(error, "--resume takes the position from the file");
    if (!options->save[0])
        memcpy(options->save, options->resume, sizeof options->save);
    if (!rollout_load(rollout, &engine->knowledge, options->resume, error))
        return false;
    if (rollout->has_trials_of_former_net)
        warn("the saved trials were played by an earlier release's net; they are kept");
    return true;
}

typedef struct {
    Progress progress;
    int trials;
    double deadline;
    const atomic_bool *interrupted;
} Watch;

static bool goes_on(void *context, int trials)
{
    Watch *watch = context;
    progress_show(&watch->progress, (double)trials / watch->trials, "%d trials", trials);
    return !*watch->interrupted && (watch->deadline == 0 || wall_seconds() < watch->deadline);
}

static bool roll_out(const Invocation *invocation, const Options *options, Engine *engine,
                     Rollout *rollout, Error *error)
{
    int done = rollout_trials(rollout);
    bool has_trials = was_given(invocation, "trials");
    double seconds = engine->effort.seconds;
    int trials = seconds > 0 && !has_trials ? MAX_TRIALS : MIN(done + options->trials, MAX_TRIALS);
    Watch watch = {progress_begin((double)done / trials), trials,
                   seconds > 0 ? wall_seconds() + seconds : 0, catch_interrupts()};
    RolloutPlan plan = {trials, options->until_clear || !has_trials, invocation->threads, goes_on,
                        &watch};

    engine_check_rules(engine, rollout->position.rules);
    bool ok = rollout_run(rollout, &engine->knowledge, &plan, error);
    progress_clear(&watch.progress);
    if (!ok)
        return false;
    if (*watch.interrupted)
        warn("interrupted after %d trials", rollout_trials(rollout));
    report_rollout(rollout, engine->knowledge.met, invocation->json);
    return !options->save[0] || rollout_save(rollout, &engine->knowledge, options->save, error);
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.trials = THROWS * THROWS, .top = 4};
    Situation situation;
    Rules rules;
    Engine engine;
    Rollout rollout = {0};
    OptionGroup groups[] = {{"Rollout", FIELDS, &options},
                            situation_options(&situation),
                            rules_options(&rules),
                            engine_options(&engine, 0),
                            {0}};
    bool ok = read_arguments(invocation, groups, error) && engine_open(&engine, invocation, error);
    if (!was_given(invocation, "plies"))
        engine.effort.plies = 0; /* here --time limits the trials, and does not deepen them */
    ok = ok &&
         (options.resume[0] ? resume(invocation, &options, &engine, &rollout, error)
                            : begin(invocation, &options, &engine, &rollout, error)) &&
         roll_out(invocation, &options, &engine, &rollout, error);
    rollout_free(&rollout);
    engine_close(&engine);
    return ok;
}

const Command ROLLOUT_COMMAND = {
    "rollout",
    "POSITION [DICE]",
    "Play the best plays, or without dice the cube actions, out many times.\n"
    "Ctrl-C prints the result so far.",
    "  shesh rollout start 62 --trials 1296\n"
    "  shesh rollout start 41 --play \"24/23 13/9\" --play \"13/8\" --save opening.rollout\n"
    "  shesh rollout --resume opening.rollout --trials 5184\n",
    0,
    3,
    run};
