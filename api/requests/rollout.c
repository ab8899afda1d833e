#include "api/requests/request.h"

#include "api/output.h"
#include "api/views/rollout_report.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "eval/rollout/rollout_file.h"

enum { SECONDS_BETWEEN_SAVES = 10 };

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
        rank_plays(request->searcher, &rollout->position,
                   &(SearchLimits){.plies = 2, .breadth = BREADTH_WIDE}, NONE_NAMED);
    for (int i = 0; i < MIN(options->top, ranking->count); i++)
        rollout_add_play(rollout, &ranking->plays[i].play);
    return true;
}

static bool resume(Request *request, Rollout *rollout, Error *error)
{
    static const NameSet CHANGEABLE = {6,
                                       {"trials", "until-clear", "time", "deep", "text", "color"}};
    for (int i = 0; i < request->asked.count; i++)
        if (!has_name(&CHANGEABLE, request->asked.names[i]))
            return bad_input(error, "--%s cannot change in a resumed rollout",
                             request->asked.names[i]);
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

typedef struct {
    const Request *request;
    const Rollout *rollout;
    const char *path; /* to save it at, or "" */
    Lock lock;
    int first, trials;
    double deadline, saved_at;
} Watch;

static bool hold_file(Watch *watch, Error *error)
{
    file_unlock(&watch->lock);
    return file_lock(watch->path, &watch->lock) ||
           bad_input(error, "another rollout is running in %.300s", watch->path);
}

static bool claim_file(Watch *watch, Error *error)
{
    const Settings *settings = &watch->request->settings;
    Output output = {watch->path, FILE_ROLLOUT, settings->engine.overwrite,
                     .must_be_new = !is_same_file(watch->path, settings->engine.resume)};
    return !*watch->path || (output_check(&output, error) && hold_file(watch, error));
}

static bool save(Watch *watch, Error *error)
{
    watch->saved_at = wall_seconds();
    return !*watch->path || rollout_trials(watch->rollout) == 0 ||
           (rollout_save(watch->rollout, searcher_engine(watch->request->searcher), watch->path,
                         error) &&
            hold_file(watch, error));
}

static bool goes_on(void *context, int trials)
{
    Watch *watch = context;
    /* A failure will be named by the last save. */
    if (wall_seconds() - watch->saved_at >= SECONDS_BETWEEN_SAVES && !is_stream(watch->path) &&
        !save(watch, &(Error){0}))
        return false;
    double share = (double)(trials - watch->first) / MAX(watch->trials - watch->first, 1);
    return engine_goes_on(watch->request->engine, share, trials) &&
           (watch->deadline == 0 || wall_seconds() < watch->deadline);
}

static bool roll_out(Watch *watch, Rollout *rollout, Error *error)
{
    const Request *request = watch->request;
    const Settings *settings = &request->settings;
    const RolloutOptions *options = request->options;
    bool has_trials = was_asked(request, "trials");
    double seconds = allowed_seconds(settings, settings->limits.seconds); /* for all the trials */
    watch->first = rollout_trials(rollout);
    watch->trials = settings->limits.seconds > 0 && !has_trials
                        ? MAX_TRIALS
                        : MIN(watch->first + options->trials, MAX_TRIALS);
    watch->saved_at = wall_seconds();
    watch->deadline = seconds > 0 ? watch->saved_at + seconds : 0;
    RolloutPlan plan = {watch->trials, options->until_clear || !has_trials, goes_on, watch};
    rollout->cancelled = &request->engine->cancelled;
    engine_check_rules(request->engine, rollout->position.rules);
    return rollout_run(rollout, request->searcher, &plan, error);
}

static json_t *answer_rollout(Request *request, Error *error)
{
    const Settings *settings = &request->settings;
    const Met *met = &request->engine->met;
    Rollout rollout = {0};
    Watch watch = {request, &rollout,
                   settings->engine.save[0] ? settings->engine.save : settings->engine.resume};
    if (!check_not_deep(request, error))
        return NULL;
    bool ok = (settings->engine.resume[0] ? resume(request, &rollout, error)
                                          : begin(request, &rollout, error)) &&
              claim_file(&watch, error) && roll_out(&watch, &rollout, error);
    json_t *answer = ok ? rollout_json(&rollout, met) : NULL;
    if (ok && !save(&watch, error)) /* the result is still worth having */
        set_text(answer, "error", error->message);
    if (ok && settings->text)
        write_rollout(&request->page, &rollout, met);
    file_unlock(&watch.lock);
    rollout_free(&rollout);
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
    .http = {QUERY_BODY, .is_slow = true},
};
