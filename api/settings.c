#include "api/settings.h"

#include "base/common.h"
#include "base/os/system.h"
#include "study/grade.h"

#define AT(member) offsetof(Settings, member)

const char *const GAME_ACTION_NAMES[] = {"look",   "new",  "step", "roll",   "play",
                                         "double", "take", "pass", "beaver", "resign",
                                         "undo",   "next", "hint", NULL};
static const char *const FORMAT_NAMES[] = {"mat", "sgf", NULL};

const Field SEARCH_SETTINGS[] = {
    {"plies", FIELD_INT, offsetof(SearchLimits, plies), "look-ahead, from 0 to 4",
     .high = MAX_PLIES},
    {"time", FIELD_DURATION, offsetof(SearchLimits, seconds),
     .help = "look deeper until this is spent, such as 500ms"},
    {"deep", FIELD_BOOL, offsetof(SearchLimits, deep),
     .help = "the strongest answer: short rollouts of what is close, within --time (2s)",
     .is_newer = true},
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

enum {
    FOR_QUERIES = FOR_MOVE | FOR_CUBE | FOR_EVAL | FOR_LEGAL | FOR_SHOW,
    FOR_POSITIONS = FOR_QUERIES | FOR_STEPS | FOR_ROLLS | FOR_ROLLOUT | FOR_DECISION,
    FOR_SEARCHES = FOR_MOVE | FOR_CUBE | FOR_EVAL | FOR_ROLLS | FOR_ROLLOUT | FOR_ANALYZE |
                   FOR_GAME | FOR_DECISION | FOR_SUMMARY | FOR_PROFILE,
};

/* A request takes the first field of each name. Groups without a title are not for the command
 * line, which has its own ways to say the same. */
typedef struct {
    const char *title;
    unsigned scope;
    const Field *fields;
    size_t offset;
    bool is_engines_alone;
} Group;

#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})

// clang-format off
static const Group GROUPS[] = {
    {"Output", FOR_MOVE, FIELDS(
        {"top", FIELD_TEXT, AT(output.top), .help = "N|all: how many plays to list"},
        {"play", FIELD_TEXT, AT(play),
         .help = "PLAY: list it, judged as deeply as the best; may be repeated", .is_newer = true},
        {"level", FIELD_WORD, AT(level), "put that level's play first", .words = LEVEL_NAMES},
        {"scores", FIELD_BOOL, AT(output.scores), .help = "the best play at every score of a match",
         .is_newer = true})},
    {"Output", FOR_ROLLS, FIELDS(
        {"play", FIELD_TEXT, AT(play),
         .help = "PLAY: the opponent's rolls after it; give two to compare them"})},
    {"Output", FOR_CUBE, FIELDS(
        {"scores", FIELD_BOOL, AT(output.scores), .help = "the action at every score of a match",
         .is_newer = true})},
    {"Output", FOR_SHOW, FIELDS(
        {"svg", FIELD_BOOL, AT(output.svg), .help = "draw it as an SVG image"})},
    {"Output", FOR_ANALYZE, FIELDS(
        {"top", FIELD_INT, AT(output.mistakes), "how many mistakes to list", .high = 1e6})},
    {NULL, FOR_ANALYZE, FIELDS(
        {"summary", FIELD_BOOL, .offset = AT(output.summary)})},
    {NULL, FOR_ANALYZE | FOR_PROFILE, FIELDS(
        {"html", FIELD_BOOL, .offset = AT(output.html)})},
    {NULL, FOR_CONVERT, FIELDS(
        {"format", FIELD_WORD, AT(output.format), .words = FORMAT_NAMES})},
    {NULL, (FOR_POSITIONS & ~FOR_STEPS) | FOR_ANALYZE | FOR_GAME | FOR_PROFILE, FIELDS(
        {"text", FIELD_BOOL, .offset = AT(output.text)},
        {"color", FIELD_BOOL, .offset = AT(output.color)})},

    {"For files that do not say", FOR_ANALYZE | FOR_SUMMARY, FIELDS(
        {"cubeless", FIELD_BOOL, AT(rules.cubeless), .help = "it was played without the cube",
         .is_newer = true},
        {"max-cube", FIELD_INT, AT(rules.max_cube), "the cube's limit; 0 for none",
         .high = LARGEST_CUBE, .is_newer = true},
        {"jacoby", FIELD_BOOL, AT(rules.jacoby), .help = "for money: the Jacoby rule was in force",
         .is_newer = true},
        {"beavers", FIELD_BOOL, AT(rules.beavers), .help = "for money: beavers were allowed"})},
    {NULL, FOR_PROFILE | FOR_QUIZ, FIELDS(
        {"player", FIELD_TEXT, .offset = AT(study.player)},
        {"top", FIELD_INT, AT(output.mistakes), .high = 1e6})},
    {NULL, FOR_QUIZ | FOR_DECISION, FIELDS(
        {"today", FIELD_INT, AT(study.today), .high = 1e6})},
    {NULL, FOR_QUIZ, FIELDS(
        {"anki", FIELD_BOOL, .offset = AT(study.anki)})},
    {NULL, FOR_DECISION, FIELDS(
        {"action", FIELD_WORD, AT(study.cube_action), .words = CUBE_ACTION_NAMES})},

    {"Rollout", FOR_ROLLOUT, FIELDS(
        {"trials", FIELD_INT, AT(rollout.trials),
         "games for each candidate; if left out, fewer once the best is clear",
         .low = 1, .high = MAX_TRIALS},
        {"until-clear", FIELD_BOOL, AT(rollout.until_clear), .help = "stop early even with --trials"},
        {"top", FIELD_INT, AT(rollout.top), "how many of the best plays to roll out",
         .low = 1, .high = MAX_CANDIDATES},
        {"play", FIELD_TEXT, AT(play),
         .help = "PLAY: roll out this play instead; may be repeated"},
        {"plies", FIELD_INT, AT(rollout.trial.plies), "look-ahead within each game",
         .high = MAX_PLIES})},
    {"Rollout", FOR_ROLLOUT | FOR_ENGINE, FIELDS(
        {"truncate", FIELD_INT, AT(rollout.trial.truncate),
         "end each game with the net's verdict after so many turns", .high = 1000},
        {"no-variance-reduction", FIELD_BOOL, AT(rollout.trial.no_variance_reduction),
         .help = "leave the luck in"})},
    {"Rollout", FOR_ROLLOUT | FOR_ENGINE, FIELDS(
        {"save", FIELD_TEXT, AT(rollout.save), .help = "FILE: keep the rollout, to extend it later"},
        {"resume", FIELD_TEXT, AT(rollout.resume),
         .help = "FILE: add --trials to a saved rollout, and save it again"},
        {"overwrite", FIELD_BOOL, AT(rollout.overwrite), .help = "let --save replace any file"}),
     .is_engines_alone = true},

    {"Game", FOR_GAME | FOR_MET | FOR_MATCH, FIELDS(
        {"match", FIELD_INT, AT(game.length), "play a match to this length, not for money",
         .high = LONGEST_MATCH})},
    {"Game", FOR_GAME | FOR_ENGINE, FIELDS(
        {"level", FIELD_WORD, AT(game.level), "how well shesh plays", .words = LEVEL_NAMES})},
    {"Game", FOR_GAME, FIELDS(
        {"tutor", FIELD_BOOL, AT(game.tutor), .help = "warn before a blunder"},
        {"tutor-threshold", FIELD_REAL, AT(game.tutor_threshold),
         "warn before a loss of this much", .low = 0.001, .high = 10, .is_newer = true},
        {"own-dice", FIELD_BOOL, AT(game.own_dice), .help = "type in real dice for both sides"})},
    {NULL, FOR_GAME, FIELDS(
        {"action", FIELD_WORD, AT(game.action), .words = GAME_ACTION_NAMES},
        {"play", FIELD_TEXT, .offset = AT(play)},
        {"size", FIELD_INT, AT(game.size), .low = SINGLE, .high = BACKGAMMON})},
    {NULL, FOR_DICE, FIELDS(
        {"games", FIELD_INT, AT(game.games), .low = 1, .high = 1000})},
    {NULL, FOR_MOVE | FOR_ROLLOUT | FOR_GAME | FOR_DICE | FOR_ENGINE | FOR_MATCH, FIELDS(
        {"seed", FIELD_INT64, AT(seed), .high = (double)INT64_MAX})},

    {"Cube and score (these override the ID)", FOR_POSITIONS, SITUATION_FIELDS, AT(situation)},
    {"Table rules", FOR_POSITIONS | FOR_GAME | FOR_DICE | FOR_MATCH, RULES_FIELDS, AT(rules)},
    {"Table rules", FOR_GAME | FOR_MATCH, VARIANT_FIELDS, AT(rules)},
    {"Judgement", FOR_SEARCHES | FOR_ENGINE, SEARCH_SETTINGS, AT(limits)},
    {"Judgement", FOR_SEARCHES | FOR_ENGINE, ENGINE_PART_SETTINGS,
     .is_engines_alone = true},
    {NULL, FOR_ENGINE, FIELDS(
        {"level", FIELD_WORD, AT(level), .words = LEVEL_NAMES},
        {"rollout-plies", FIELD_INT, AT(rollout.trial.plies), .high = MAX_PLIES})},
    {NULL, FOR_ENGINE, FIELDS(
        {"cache", FIELD_TEXT, .offset = AT(engine.cache)},
        {"max-plies", FIELD_INT, AT(engine.max_plies), .high = MAX_PLIES},
        {"max-time", FIELD_DURATION, .offset = AT(engine.max_seconds)}),
     .is_engines_alone = true},

    /* Every query takes these two, even where they mean nothing. */
    {NULL, FOR_QUERIES, FIELDS(
        {"top", FIELD_TEXT, .offset = AT(output.top)},
        {"plies", FIELD_INT, AT(limits.plies), .high = MAX_PLIES})},
};
// clang-format on

Settings settings_default(void)
{
    return (Settings){
        .limits = {.plies = 2},
        .level = LEVEL_MASTER,
        .situation = {.cube = 1, .owner = OWNER_CENTRE},
        .rules = rules_default(),
        .output = {.top = "5", .mistakes = 10},
        .rollout = {.trials = THROWS * THROWS, .top = 4},
        .game = {.size = SINGLE, .level = LEVEL_FULL, .games = 1, .tutor_threshold = 0.08},
        .engine = {.backend = "auto", .max_plies = MAX_PLIES},
    };
}

Settings *settings_create(void)
{
    Settings *settings = malloc(sizeof *settings);
    if (settings)
        *settings = settings_default();
    return settings;
}

Scope scope_of(const char *request)
{
    static const char *const NAMES[] = {
        "move",    "cube", "eval", "legal", "show",  "steps",    "inputs",  "rollout", "analyze",
        "convert", "game", "dice", "met",   "rolls", "decision", "summary", "profile", "quiz"};
    _Static_assert(1 << COUNT_OF(NAMES) == FOR_ENGINE, "each scope has a name");
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(request, NAMES[i]) == 0)
            return 1 << i;
    return 0;
}

void list_settings(const char *request, Settings *settings, FieldGroup groups[MAX_SETTING_GROUPS])
{
    for (const Group *group = GROUPS; group < GROUPS + COUNT_OF(GROUPS); group++) {
        bool applies = request ? group->scope & scope_of(request)
                               : (group->scope & FOR_SEARCHES) == FOR_SEARCHES;
        if (applies && group->title)
            *groups++ = (FieldGroup){group->title, group->fields, (char *)settings + group->offset};
    }
    *groups = (FieldGroup){0};
}

bool is_engine_setting(const char *name)
{
    for (const Group *group = GROUPS; group < GROUPS + COUNT_OF(GROUPS); group++)
        if (group->is_engines_alone && field_find(group->fields, name))
            return true;
    return false;
}

bool has_setting(const Settings *settings, const char *name)
{
    for (int i = 0; i < settings->given_count; i++)
        if (strcmp(settings->given[i], name) == 0)
            return true;
    return false;
}

bool settings_set(Settings *settings, Scope scope, const char *name, const char *value,
                  bool *is_known, Error *error)
{
    bool is_engine = scope == FOR_ENGINE; /* which takes every field of the name */
    *is_known = false;
    for (const Group *group = GROUPS; group < GROUPS + COUNT_OF(GROUPS); group++) {
        const Field *found = group->scope & scope ? field_find(group->fields, name) : NULL;
        if (!found || (!is_engine && (*is_known || group->is_engines_alone)))
            continue;
        Field field = *found;
        if (strcmp(name, "plies") == 0)
            field.high = settings->engine.max_plies;
        *is_known = true;
        if (!field_parse(&field, value, (char *)settings + group->offset, error))
            return false;
        if (!has_setting(settings, name))
            settings->given[settings->given_count++] = field.name;
    }
    return *is_known;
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

Strength level_strength(const Settings *settings)
{
    Strength strength = strength_of_level(settings->level, given_or_random_seed(settings));
    strength.limits.breadth = settings->limits.breadth;
    strength.limits.no_tables = settings->limits.no_tables;
    strength.limits = within_engines_limits(settings, strength.limits);
    return strength;
}

Strength player_strength(const Settings *settings)
{
    Strength strength = level_strength(settings);
    if (has_setting(settings, "plies") || has_setting(settings, "time") || settings->limits.deep)
        strength.limits = search_limits(settings);
    return strength;
}

RolloutSettings rollout_settings(const Settings *settings)
{
    RolloutSettings trial = settings->rollout.trial;
    trial.seed = given_or_random_seed(settings);
    trial.breadth = settings->limits.breadth;
    trial.no_tables = settings->limits.no_tables;
    return trial;
}

static bool apply_fields(const Settings *settings, const Field *fields, const void *record,
                         Position *position, Error *error)
{
    bool ok = true;
    for (const Field *field = fields; ok && field->name; field++) {
        if (!has_setting(settings, field->name))
            continue;
        Buffer value = {0};
        field_print(field, record, &value);
        ok = position_set(position, field->name, buffer_text(&value), error) ||
             failed_in(error, "--%s", field->name);
        buffer_free(&value);
    }
    return ok;
}

bool apply_settings(const Settings *settings, Position *position, Error *error)
{
    if (has_setting(settings, "away") && has_setting(settings, "score"))
        return bad_input(error, "--away and --score both give the score: keep one");
    return apply_fields(settings, SITUATION_FIELDS, &settings->situation, position, error) &&
           apply_fields(settings, RULES_FIELDS, &settings->rules, position, error) &&
           settle_rules(settings, &position->rules, position->score.length, error);
}

bool apply_game_settings(const Settings *settings, Position *position, Error *error)
{
    Settings of_position = *settings;
    of_position.situation.length = settings->game.length;
    position->rules.variant = settings->rules.variant;
    if (!apply_settings(&of_position, position, error))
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
