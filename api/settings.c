#include "api/settings.h"

#include "base/common.h"
#include "base/os/system.h"
#include "eval/deep/deep.h"

#define AT(member) offsetof(Settings, member)

const Field SEARCH_SETTINGS[] = {
    {"plies", FIELD_INT, offsetof(SearchLimits, plies), "look-ahead, from 0 to 4",
     .high = MAX_PLIES},
    {"time", FIELD_DURATION, offsetof(SearchLimits, seconds),
     .help = "look deeper until this is spent, such as 500ms"},
    {"deep", FIELD_BOOL, offsetof(SearchLimits, deep),
     .help = "the strongest answer: short rollouts of what is close, within --time (2s)"},
    {"breadth", FIELD_WORD, offsetof(SearchLimits, breadth), "how many plays are looked into",
     .words = BREADTH_NAMES},
    {"no-tables", FIELD_BOOL, offsetof(SearchLimits, no_tables),
     .help = "leave bear-offs to the net"},
    {0},
};

const Field ENGINE_PART_SETTINGS[] = {
    {"backend", FIELD_TEXT, AT(engine.backend),
     .help = "NAME: auto, plain, avx2, avx512, neon or blas"},
    {"met", FIELD_TEXT, AT(engine.met),
     .help = "FILE: a match equity table in GNU Backgammon's XML or XG's .met"},
    {0},
};

static const Field TRIAL_FIELDS[] = {
    {"cube-plies", FIELD_INT, AT(trial.cube_plies),
     "look-ahead for the cube within each game; if left out, as for the plays", .high = MAX_PLIES},
    {"early-plies", FIELD_INT, AT(trial.early_plies),
     "look-ahead in each game's first turns; if left out, as in the rest", .high = MAX_PLIES},
    {"early-turns", FIELD_INT, AT(trial.early_turns),
     "how many turns those are, counting both sides", .high = 1000},
    {"truncate", FIELD_INT, AT(trial.truncate),
     "end each game with the net's verdict after so many turns", .high = 1000},
    {"no-variance-reduction", FIELD_BOOL, AT(trial.no_variance_reduction),
     .help = "leave the luck in"},
    {0},
};

static const Field ROLLOUT_FILE_FIELDS[] = {
    {"save", FIELD_TEXT, AT(engine.save), .help = "FILE: keep the rollout, to extend it later"},
    {"resume", FIELD_TEXT, AT(engine.resume),
     .help = "FILE: add --trials to a saved rollout, and save it again"},
    {"overwrite", FIELD_BOOL, AT(engine.overwrite), .help = "let --save replace any file"},
    {0},
};

static const Field LEVEL_FIELDS[] = {
    LEVEL_FIELD(AT(level), "say what that level, or a player of that PR, would do"),
    {0},
};

static const Field AFTER_FIELDS[] = {
    {"after", FIELD_TEXTS, AT(after),
     .help = "TURN: first make this roll and play, such as \"62 24/18 13/11\"; may be repeated"},
    {0},
};

static const Field LENGTH_FIELDS[] = {
    {"match", FIELD_INT, AT(situation.length), "play a match to this length, not for money",
     .high = LONGEST_MATCH},
    {0},
};

static const Field SEED_FIELDS[] = {
    {"seed", FIELD_INT64, AT(seed), .high = (double)INT64_MAX},
    {0},
};

static const Field TEXT_FIELDS[] = {
    {"text", FIELD_BOOL, .offset = AT(text)},
    {"color", FIELD_BOOL, .offset = AT(color)},
    {0},
};

static const Field ENGINE_FIELDS[] = {
    {"rollout-plies", FIELD_INT, AT(trial.plies), .high = MAX_PLIES},
    {"cache", FIELD_TEXT, .offset = AT(engine.cache)},
    {"max-plies", FIELD_INT, AT(engine.max_plies), .high = MAX_PLIES},
    {"max-time", FIELD_DURATION, .offset = AT(engine.max_seconds)},
    {0},
};

const OptionGroup SEARCH_OPTIONS = {"Judgement", SEARCH_SETTINGS, IN_SETTINGS, AT(limits)};
const OptionGroup ENGINE_PART_OPTIONS = {"Judgement", ENGINE_PART_SETTINGS, IN_ENGINE};
const OptionGroup TRIAL_OPTIONS = {"Rollout", TRIAL_FIELDS, IN_SETTINGS};
const OptionGroup ROLLOUT_FILE_OPTIONS = {"Rollout", ROLLOUT_FILE_FIELDS, IN_ENGINE};
const OptionGroup LEVEL_OPTIONS = {"Output", LEVEL_FIELDS, IN_SETTINGS};
const OptionGroup AFTER_OPTIONS = {"Position", AFTER_FIELDS, IN_SETTINGS};
const OptionGroup LENGTH_OPTIONS = {"Game", LENGTH_FIELDS, IN_SETTINGS};
const OptionGroup SEED_OPTIONS = {"General", SEED_FIELDS, IN_SETTINGS};
const OptionGroup TEXT_OPTIONS = {"Output", TEXT_FIELDS, IN_SETTINGS};
const OptionGroup RULES_OPTIONS = {"Table rules", RULES_FIELDS, IN_SETTINGS, AT(rules)};
const OptionGroup VARIANT_OPTIONS = {"Table rules", VARIANT_FIELDS, IN_SETTINGS, AT(rules)};
const OptionGroup SITUATION_OPTIONS = {"Cube and score (these override the ID)", SITUATION_FIELDS,
                                       IN_SETTINGS, AT(situation)};

const RequestKind ENGINE_SETTINGS = {
    .options = {JUDGEMENT_OPTIONS, &LEVEL_OPTIONS, &SEED_OPTIONS, &TRIAL_OPTIONS,
                &ROLLOUT_FILE_OPTIONS, &(OptionGroup){"Engine", ENGINE_FIELDS, IN_ENGINE}},
};

const RequestKind SERVER_DEFAULTS = {.needs_engine = true, .options = {JUDGEMENT_OPTIONS}};

Settings settings_default(void)
{
    return (Settings){
        .limits = {.plies = 2},
        .trial = {.early_turns = 2},
        .level.word = LEVEL_MASTER,
        .situation = {.cube = 1, .owner = OWNER_CENTRE},
        .rules = rules_default(),
        .engine = {.backend = "auto", .max_plies = MAX_PLIES},
    };
}

double allowed_seconds(const Settings *settings, double seconds)
{
    double longest = settings->engine.max_seconds;
    return longest > 0 && (seconds == 0 || seconds > longest) ? longest : seconds;
}

static SearchLimits within_engines_limits(const Settings *settings, SearchLimits limits)
{
    limits.plies = MIN(limits.plies, settings->engine.max_plies);
    limits.seconds = allowed_seconds(settings, limits.seconds);
    limits.cancelled = settings->limits.cancelled;
    return limits;
}

void complete_limits(SearchLimits *limits, bool has_plies)
{
    if (limits->deep && limits->seconds == 0)
        limits->seconds = DEEP_SECONDS;
    if (limits->seconds > 0 && !has_plies)
        limits->plies = limits->deep ? DEEP_PLIES : MAX_PLIES;
}

SearchLimits search_limits(const Settings *settings)
{
    SearchLimits limits = settings->limits;
    complete_limits(&limits, has_setting(settings, "plies"));
    return within_engines_limits(settings, limits);
}

int64_t given_or_random_seed(const Settings *settings)
{
    return has_setting(settings, "seed") ? settings->seed : (int64_t)random_seed();
}

static Strength seeded_level(const Settings *settings, int64_t seed)
{
    Strength strength = strength_of_level(settings->level, seed);
    strength.limits.breadth = settings->limits.breadth;
    strength.limits.no_tables = settings->limits.no_tables;
    strength.limits = within_engines_limits(settings, strength.limits);
    return strength;
}

Strength level_strength(const Settings *settings)
{
    return seeded_level(settings, given_or_random_seed(settings));
}

Strength player_strength(const Settings *settings, Deal deal)
{
    Strength strength = seeded_level(settings, noise_seed(settings->seed, deal));
    if (has_setting(settings, "plies") || has_setting(settings, "time") || settings->limits.deep)
        strength.limits = search_limits(settings);
    return strength;
}

RolloutSettings rollout_settings(const Settings *settings)
{
    RolloutSettings trial = settings->trial;
    int most = settings->engine.max_plies;
    trial.plies = MIN(trial.plies, most);
    trial.cube_plies =
        has_setting(settings, "cube-plies") ? MIN(trial.cube_plies, most) : trial.plies;
    trial.early_plies = MIN(trial.early_plies, most);
    trial.early_turns = has_setting(settings, "early-plies") ? trial.early_turns : 0;
    trial.seed = given_or_random_seed(settings);
    trial.breadth = settings->limits.breadth;
    trial.no_tables = settings->limits.no_tables;
    return trial;
}

bool apply_settings(const Settings *settings, Position *position, Error *error)
{
    if (has_setting(settings, "away") && has_setting(settings, "score"))
        return bad_input(error, "--away and --score both give the score: keep one");
    for (const Field *field = SITUATION_FIELDS; field->name; field++)
        if (has_setting(settings, field->name) &&
            !apply_situation(position, field->name, &settings->situation, error))
            return failed_in(error, "--%s", field->name);
    for (const Field *field = RULES_FIELDS; field->name; field++)
        if (has_setting(settings, field->name))
            field_copy(field, &settings->rules, &position->rules);
    return settle_rules(settings, &position->rules, position->score.length, error);
}

bool apply_game_settings(const Settings *settings, Position *position, Error *error)
{
    position->rules.variant = settings->rules.variant;
    if (!apply_settings(settings, position, error))
        return false;
    if (is_match(position->score))
        position->rules.jacoby = position->rules.beavers = false;
    return true;
}

bool settle_rules(const Settings *settings, Rules *rules, int match_length, Error *error)
{
    rules->max_cube_stated |= has_setting(settings, "max-cube");
    return check_asked_rules(&settings->rules, match_length, error);
}
