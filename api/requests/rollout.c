/* rollout: begins or resumes one, and saves it as it goes. */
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
    TextList plays;
} RolloutOptions;

#define AT(member) offsetof(RolloutOptions, member)

static const Field FIELDS[] = {
    {"trials", FIELD_INT, AT(trials),
     "games for each candidate; if left out, fewer once the best is clear", .low = 1,
     .high = MAX_TRIALS},
    {"until-clear", FIELD_BOOL, AT(until_clear), .help = "stop early even with --trials"},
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
    static const char *const CHANGEABLE[] = {"trials", "until-clear", "time", "deep",
                                             "text",   "color",       NULL};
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
    double share = (double)(trials - run->first_trial) / MAX(run->last_trial - run->first_trial, 1);
    return engine_goes_on(run->engine, share, trials) &&
           (run->deadline == 0 || wall_seconds() < run->deadline);
}

/* Adds `trials`, within `seconds` unless that is 0, and within the engine's max-time. */
static bool add_trials(Run *run, int trials, double seconds, bool until_clear, Error *error)
{
    shesh_engine *engine = run->engine;
    seconds = allowed_seconds(&engine->settings, seconds);
    run->first_trial = rollout_trials(run->rollout);
    run->last_trial = MIN(run->first_trial + trials, MAX_TRIALS);
    run->saved_at = wall_seconds();
    run->deadline = seconds > 0 ? run->saved_at + seconds : 0;
    run->rollout->cancelled = &engine->cancelled;
    engine_check_rules(engine, run->rollout->position.rules);
    RolloutPlan plan = {.trials = run->last_trial,
                        .stops_when_clear = until_clear,
                        .goes_on = goes_on,
                        .context = run};
    return rollout_run(run->rollout, engine->searcher, &plan, error);
}

bool engine_roll_out(shesh_engine *engine, Rollout *rollout, int trials, Error *error)
{
    if (trials < 1 || trials > MAX_TRIALS)
        return bad_input(error, "trials must be from 1 to %d", MAX_TRIALS);
    if (!add_trials(&(Run){.engine = engine, .rollout = rollout, .path = ""}, trials, 0, false,
                    error))
        return false;
    if (rollout_trials(rollout) < trials)
        bad_input(&engine->warning, "the rollout was ended after %d of its %d trials",
                  rollout_trials(rollout), trials);
    return true;
}

static json_t *answer_rollout(Request *request, Error *error)
{
    const Settings *settings = &request->settings;
    const RolloutOptions *options = request->options;
    const Met *met = &request->engine->met;
    bool has_trials = was_asked(request, "trials");
    double seconds = settings->limits.seconds;
    FREED_BY(rollout_free) Rollout rollout = {0};
    Run run = {.engine = request->engine,
               .rollout = &rollout,
               .path = settings->engine.save[0] ? settings->engine.save : settings->engine.resume};
    bool ok = check_not_deep(request, error) &&
              (settings->engine.resume[0] ? resume : begin)(request, &rollout, error) &&
              claim_file(&run, settings, error) &&
              add_trials(&run, seconds > 0 && !has_trials ? MAX_TRIALS : options->trials, seconds,
                         options->until_clear || !has_trials, error);
    json_t *answer = ok ? rollout_json(&rollout, met) : NULL;
    if (ok && !save(&run, error)) /* the result is still worth having */
        set_text(answer, "error", error->message);
    if (ok && settings->text)
        write_rollout(&request->page, &rollout, met);
    file_unlock(&run.lock);
    return answer;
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
