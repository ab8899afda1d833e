/* rollout: begins or resumes one, and saves it as it goes. merge: joins its shares. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "engine/formats/output.h"
#include "eval/rollout/rollout_file.h"

enum { SECONDS_BETWEEN_SAVES = 10 };

/* The search that picks the candidates. */
static const SearchLimits SHORTLIST = {.plies = 2, .breadth = BREADTH_WIDE};

typedef struct {
    int trials, top;
    bool until_clear;
    double within;
    char part[MAX_FIELD_TEXT];
    TextList plays;
} RolloutOptions;

#define AT(member) offsetof(RolloutOptions, member)

static const Field FIELDS[] = {
    {"trials", FIELD_INT, AT(trials),
     "games for each candidate; if left out, fewer once the best is clear", .low = 1,
     .high = MAX_TRIALS},
    {"until-clear", FIELD_BOOL, AT(until_clear), .help = "stop early even with --trials"},
    {"within", FIELD_REAL, AT(within), "stop once each contender's loss is known to this, at 95%",
     .low = 0.00001, .high = 10},
    {"part", FIELD_TEXT, AT(part), .help = "K/N: play only the Kth of N shares, for `shesh merge`"},
    {"top", FIELD_INT, AT(top), "how many of the best plays to roll out", .low = 1,
     .high = MAX_CANDIDATES},
    {"play", FIELD_TEXTS, AT(plays), .help = "PLAY: roll out this play instead; may be repeated"},
    {0},
};

/* It hides the search's option of that name. Its default is the engine's rollout-plies. */
static const Field DEPTH_FIELDS[] = {
    {"plies", FIELD_INT, offsetof(Settings, trial.plies), "look-ahead within each game",
     .high = MAX_PLIES},
    {0},
};

static bool begin(const Request *request, Rollout *rollout, Error *error)
{
    const RolloutOptions *options = request->options;
    Position position;
    if (!read_position(request, &position, error) ||
        !can_judge(searcher_engine(request->searcher), &position, error))
        return false;
    if (was_asked(request, "early-turns") && !has_setting(&request->settings, "early-plies"))
        return bad_input(error, "--early-turns needs --early-plies");
    rollout_begin(rollout, &position, rollout_settings(&request->settings));
    Play named[MAX_CANDIDATES];
    int count = 0;
    if (!read_named_plays(&options->plays, &rollout->position, MAX_CANDIDATES, named, &count,
                          error))
        return false;
    for (int i = 0; i < count; i++)
        rollout_add_play(rollout, &named[i]);
    if (!is_rolled(position.dice) && was_asked(request, "top"))
        return bad_input(error, "--top needs dice after the position");
    if (!is_rolled(position.dice) || (rollout->count > 0 && !was_asked(request, "top")))
        return true;
    const Ranking *ranking =
        rank_plays(request->searcher, &rollout->position, &SHORTLIST, NONE_NAMED);
    for (int i = 0; i < MIN(options->top, ranking->count); i++)
        rollout_add_play(rollout, &ranking->plays[i].play);
    return true;
}

static bool resume(const Request *request, Rollout *rollout, Error *error)
{
    static const char *const CHANGEABLE[] = {"trials", "until-clear", "within", "time",
                                             "deep",   "text",        "color",  NULL};
    for (const char *const *name = request->asked; *name; name++)
        if (!is_among(CHANGEABLE, *name))
            return bad_input(error, "--%s cannot change in a resumed rollout", *name);
    if (request_key(request, "dice"))
        return bad_input(error, "--dice cannot change in a resumed rollout");
    if (request_key(request, "position") || request->file.data)
        return bad_input(error, "--resume takes the position from the file");
    if (!rollout_load(rollout, searcher_engine(request->searcher), request->settings.engine.resume,
                      error))
        return false;
    if (rollout->has_trials_of_former_net)
        add_warning(request,
                    "the saved trials were played by an earlier release's net; they are kept");
    return true;
}

/* What each share plays may not depend on the others' results, or on the machine. */
static bool read_part(const Request *request, Part *part, Error *error)
{
    const RolloutOptions *options = request->options;
    const Settings *settings = &request->settings;
    if (!was_asked(request, "part"))
        return true;
    if (!part_parse(options->part, part, error))
        return false;
    if (*settings->engine.save || *settings->engine.resume)
        return bad_input(error, "--part cannot go with --save or --resume: keep its --json");
    if (options->until_clear || options->within > 0)
        return bad_input(error, "--part cannot stop early: leave out --%s",
                         options->until_clear ? "until-clear" : "within");
    if (was_asked(request, "time"))
        return bad_input(error, "--part cannot go by the clock: leave out --time");
    if (!has_setting(settings, "seed") || !was_asked(request, "trials"))
        return bad_input(error, "--part needs the same --seed and --trials for every share");
    return part->count <= options->trials ||
           bad_input(error, "--part: %d trials cannot make %d shares", options->trials,
                     part->count);
}

/* A rollout in progress. */
typedef struct {
    shesh_engine *engine;
    Rollout *rollout;
    const char *path; /* to save it at, or "" */
    Lock lock;
    int first_trial, last_trial;
    double deadline, saved_at;
} Run;

static bool hold_file(Run *run, Error *error)
{
    file_unlock(&run->lock);
    return file_lock(run->path, &run->lock) ||
           bad_input(error, "another rollout is running in %.300s", run->path);
}

static bool claim_file(Run *run, const Settings *settings, Error *error)
{
    Output output = {.path = run->path,
                     .kind = FILE_ROLLOUT,
                     .may_overwrite = settings->engine.overwrite,
                     .must_be_new = !is_same_file(run->path, settings->engine.resume)};
    return !*run->path || (output_check(&output, error) && hold_file(run, error));
}

static bool save(Run *run, Error *error)
{
    run->saved_at = wall_seconds();
    return !*run->path || rollout_trials(run->rollout) == 0 ||
           (rollout_save(run->rollout, searcher_engine(run->engine->searcher), run->path, error) &&
            hold_file(run, error));
}

static bool goes_on(void *context, int trials)
{
    Run *run = context;
    /* If this save fails, the last one will fail too, and say why. */
    if (wall_seconds() - run->saved_at >= SECONDS_BETWEEN_SAVES && !is_stream(run->path) &&
        !save(run, &(Error){0}))
        return false;
    int needed = run->rollout->trials_needed;
    int last = needed > 0 ? MIN(MAX(needed, trials), run->last_trial) : run->last_trial;
    double share = (double)(trials - run->first_trial) / MAX(last - run->first_trial, 1);
    return engine_goes_on(run->engine, share, trials) &&
           (run->deadline == 0 || wall_seconds() < run->deadline);
}

/* Adds the plan's trials, within `seconds` unless that is 0, and within the engine's max-time. */
static bool add_trials(Run *run, RolloutPlan plan, double seconds, Error *error)
{
    shesh_engine *engine = run->engine;
    seconds = allowed_seconds(&engine->settings, seconds);
    run->first_trial = rollout_trials(run->rollout);
    run->last_trial = MIN(run->first_trial + plan.trials, MAX_TRIALS);
    run->saved_at = wall_seconds();
    run->deadline = seconds > 0 ? run->saved_at + seconds : 0;
    run->rollout->cancelled = &engine->cancelled;
    engine_check_rules(engine, run->rollout->position.rules);
    plan.trials = run->last_trial;
    plan.goes_on = goes_on;
    plan.context = run;
    return rollout_run(run->rollout, engine->searcher, &plan, error);
}

bool engine_roll_out(shesh_engine *engine, Rollout *rollout, int trials, Error *error)
{
    if (trials < 1 || trials > MAX_TRIALS)
        return bad_input(error, "trials must be from 1 to %d", MAX_TRIALS);
    Run run = {.engine = engine, .rollout = rollout, .path = ""};
    if (!add_trials(&run, (RolloutPlan){.trials = trials}, 0, error))
        return false;
    if (rollout_trials(rollout) < trials)
        bad_input(&engine->warning, "the rollout was ended after %d of its %d trials",
                  rollout_trials(rollout), trials);
    return true;
}

static bool play_whole(const Request *request, Run *run, Error *error)
{
    const RolloutOptions *options = request->options;
    double seconds = request->settings.limits.seconds;
    bool has_trials = was_asked(request, "trials");
    bool has_other_end = seconds > 0 || options->within > 0;
    RolloutPlan plan = {.trials = has_other_end && !has_trials ? MAX_TRIALS : options->trials,
                        .stops_when_clear =
                            options->until_clear || (!has_trials && options->within == 0),
                        .within = options->within,
                        .fewest_contenders =
                            options->plays.count > 0 ? MAX_CANDIDATES : 2}; /* with the runner-up */
    if (!add_trials(run, plan, seconds, error))
        return false;
    if (options->within > 0 && !run->rollout->is_answered)
        add_warning(request, "it ended before --within %g was sure to be reached", options->within);
    return true;
}

static bool play_part(Run *run, Part part, int all_trials, Error *error)
{
    Rollout *rollout = run->rollout;
    int trials = (int)(part_end(part, all_trials) - part_first(part, all_trials));
    rollout->part = part;
    rollout->all_trials = all_trials;
    return add_trials(run, (RolloutPlan){.trials = trials}, 0, error) &&
           (rollout_trials(rollout) == trials ||
            failed(error, "part %d/%d was ended after %d of its %d trials", part.number, part.count,
                   rollout_trials(rollout), trials));
}

static json_t *answer_rollout(Request *request, Error *error)
{
    const Settings *settings = &request->settings;
    const RolloutOptions *options = request->options;
    const Met *met = &request->engine->met;
    FREED_BY(rollout_free) Rollout rollout = {0};
    Part part = {0};
    Run run = {.engine = request->engine,
               .rollout = &rollout,
               .path = settings->engine.save[0] ? settings->engine.save : settings->engine.resume};
    bool ok = check_not_deep(request, error) && read_part(request, &part, error) &&
              (settings->engine.resume[0] ? resume : begin)(request, &rollout, error) &&
              claim_file(&run, settings, error) &&
              (part.count > 0 ? play_part(&run, part, options->trials, error)
                              : play_whole(request, &run, error));
    json_auto_t *answer = ok ? rollout_json(&rollout, met) : NULL;
    if (ok && part.count > 0)
        ok = set_rollout_share(answer, &rollout, searcher_engine(request->searcher), error);
    if (ok && !save(&run, error)) /* the result is still worth having */
        set_text(answer, "error", error->message);
    if (ok && settings->text)
        write_rollout(&request->page, &rollout, met);
    file_unlock(&run.lock);
    return ok ? json_incref(answer) : NULL;
}

const RequestKind ROLLOUT_REQUEST = {
    .name = "rollout",
    .answer = answer_rollout,
    .needs_engine = true,
    .keys = {POSITION_KEYS},
    .options = {&(OptionGroup){"Rollout", FIELDS},
                &(OptionGroup){"Rollout", DEPTH_FIELDS, IN_SETTINGS}, &TRIAL_OPTIONS,
                &ROLLOUT_FILE_OPTIONS, &SEED_OPTIONS, &TEXT_OPTIONS, POSITION_OPTIONS,
                JUDGEMENT_OPTIONS},
    OWN_OPTIONS(RolloutOptions, .trials = THROWS * THROWS, .top = 4),
    .http = {.largest_body = QUERY_BODY, .is_slow = true},
};

static json_t *answer_merge(Request *request, Error *error)
{
    FREED_BY(rollout_free) Rollout rollout = {0};
    Met met;
    bool is_partial = json_is_true(request_key(request, "partial"));
    if (!rollout_merge(request_key(request, "shares"), is_partial, &rollout, &met, error))
        return NULL;
    if (request->settings.text)
        write_rollout(&request->page, &rollout, &met);
    return rollout_json(&rollout, &met);
}

const RequestKind MERGE_REQUEST = {
    .name = "merge",
    .answer = answer_merge,
    .keys = {"shares", "partial"},
    .options = {&TEXT_OPTIONS},
    .http = {.largest_body = MATCH_BODY},
};
