#include "apps/arena/bot_spec.h"

#include "api/settings.h"
#include "base/common.h"
#include "base/os/file.h"
#include "base/text.h"
#include "eval/net/shipped.h"

#include <stdio.h>

/* A bot also takes the settings of a search. */
const Field BOT_KEYS[] = {
    LEVEL_FIELD(offsetof(BotSpec, level), "as --level"),
    {"noise", FIELD_REAL, offsetof(BotSpec, strength.noise), "misjudgement of equities",
     .high = 10},
    {"seed", FIELD_INT64, offsetof(BotSpec, strength.seed), "of its noise",
     .high = (double)INT64_MAX},
    {"backend", FIELD_TEXT, offsetof(BotSpec, backend), .help = "as --backend"},
    {"timeout", FIELD_DURATION, offsetof(BotSpec, timeout), .help = "for a program's answer"},
    {"name", FIELD_TEXT, offsetof(BotSpec, name), .help = "in results and saved games"},
    {0},
};

/* Reads KEY=VALUE pieces from the right, and cuts each off the text. A command or a file's name may
 * have commas of its own, so it stops at a file that exists, or at a command's unknown key. */
static bool read_keys(char *text, BotSpec *spec, Error *error)
{
    for (char *comma; (comma = strrchr(text, ',')) && !file_exists(text); *comma = '\0') {
        char key[32];
        size_t length = strcspn(comma + 1, "=");
        snprintf(key, sizeof key, "%.*s", (int)MIN(length, sizeof key), comma + 1);
        const Field *field = comma[1 + length] ? field_find(BOT_KEYS, key) : NULL;
        void *record = field ? (void *)spec : &spec->strength.limits;
        if (!field && (comma[1 + length] || strcmp(key, "deep") == 0))
            field = field_find(SEARCH_SETTINGS, key);
        if (!field && (text_starts_with(text, "exec=") || text_starts_with(text, "ubgi=")))
            break;
        if (!field)
            return bad_input(error,
                             "'%.40s' is not KEY=VALUE with a key such as plies, time, "
                             "level, timeout or name",
                             comma + 1);
        if (!field_parse(field, comma[1 + length] ? comma + length + 2 : "yes", record, error))
            return failed_in(error, "%s", key);
        spec->has_plies |= strcmp(key, "plies") == 0;
        spec->has_level |= strcmp(key, "level") == 0;
        spec->has_depth |= is_among((const char *[]){"plies", "time", "deep", NULL}, key);
    }
    return true;
}

static bool read_kind(const char *text, BotSpec *spec, Error *error)
{
    static const struct {
        const char *name;
        BotKind kind;
    } KINDS[] = {{"shesh", BOT_NET},   {"random", BOT_RANDOM},      {"heuristic", BOT_HEURISTIC},
                 {"gnubg", BOT_GNUBG}, {"external=", BOT_EXTERNAL}, {"exec=", BOT_EXEC},
                 {"ubgi=", BOT_UBGI}};

    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        const char *name = KINDS[i].name;
        bool has_target = strchr(name, '=');
        if (has_target ? !text_starts_with(text, name) : strcmp(text, name) != 0)
            continue;
        spec->kind = KINDS[i].kind;
        snprintf(spec->target, sizeof spec->target, "%s", text + strlen(name));
        return !has_target || spec->target[0] || bad_input(error, "nothing follows '%s'", name);
    }
    if (!file_exists(text) && !names_built_in_net(text))
        return bad_input(error, "no such weight file, and not shesh, fast, random, heuristic, "
                                "gnubg, external=HOST:PORT, exec=COMMAND or ubgi=COMMAND");
    spec->kind = BOT_NET;
    snprintf(spec->weights, sizeof spec->weights, "%s", text);
    spec->engine.model = spec->own_model = model_open(text, error);
    return spec->own_model;
}

/* A level's depth replaces the default, but not one that the bot's own keys give. */
static bool apply_level(BotSpec *spec, Error *error)
{
    Strength *strength = &spec->strength;
    if (spec->kind != BOT_NET || strength->noise > 0)
        return bad_input(error, "level is for our own nets, and does not go with noise");
    Strength level = strength_of_level(spec->level, 0);
    strength->fallibility = level.fallibility;
    if (!spec->has_depth) {
        strength->limits.plies = level.limits.plies;
        strength->limits.seconds = level.limits.seconds;
        strength->limits.deep = level.limits.deep;
    }
    return true;
}

bool bot_spec_parse(const char *text, const BotSpec *defaults, BotSpec *spec, Error *error)
{
    char copy[MAX_FIELD_TEXT];
    *spec = *defaults;
    spec->own_model = NULL;
    if (strlen(text) >= sizeof copy)
        return bad_input(error, "a bot's description is longer than %zu bytes", sizeof copy - 1);
    snprintf(copy, sizeof copy, "%s", text);
    snprintf(spec->name, sizeof spec->name, "%s", text);

    spec->level = (Level){.word = NO_WORD};
    spec->has_plies = spec->has_depth = spec->has_level = false;
    if (!read_keys(copy, spec, error) || !read_kind(copy, spec, error) ||
        (spec->backend[0] && !backend_find(spec->backend, &spec->engine.backend, error)))
        return failed_in(error, "bot '%.200s'", text);
    if (spec->strength.limits.seconds != defaults->strength.limits.seconds ||
        spec->strength.limits.deep != defaults->strength.limits.deep)
        complete_limits(&spec->strength.limits, spec->has_plies);
    text_make_printable(spec->name);
    return !spec->has_level || apply_level(spec, error) || failed_in(error, "bot '%.200s'", text);
}

void bot_spec_free(BotSpec *spec)
{
    model_destroy(spec->own_model);
    spec->own_model = NULL;
}

/* It goes by the table of settings, so that none can be forgotten. */
static bool is_same_search(const SearchLimits *a, const SearchLimits *b)
{
    for (const Field *field = SEARCH_SETTINGS; field->name; field++)
        if (!field_equals(field, a, b))
            return false;
    return true;
}

bool bots_play_alike(const BotSpec *a, const BotSpec *b)
{
    return a->kind == BOT_NET && b->kind == BOT_NET &&
           is_same_search(&a->strength.limits, &b->strength.limits) &&
           a->strength.noise == b->strength.noise &&
           is_equally_fallible(&a->strength.fallibility, &b->strength.fallibility) &&
           (!errs_at_random(&a->strength) || a->strength.seed == b->strength.seed) &&
           a->engine.backend.create == b->engine.backend.create &&
           net_equal(&a->engine.model->main, &b->engine.model->main) &&
           net_equal(&a->engine.model->pruner, &b->engine.model->pruner);
}

Bot *bot_create(const BotSpec *spec, Rules rules, Error *error)
{
    switch (spec->kind) {
    case BOT_NET:
        return net_bot_create(&spec->engine, &spec->strength, 1, error);
    case BOT_RANDOM:
        return random_bot_create(spec->strength.seed, error);
    case BOT_HEURISTIC:
        return heuristic_bot_create(error);
    case BOT_GNUBG:
    case BOT_EXTERNAL:
        return socket_bot_create(spec, rules, error);
    case BOT_EXEC:
        return exec_bot_create(spec, error);
    case BOT_UBGI:
        return ubgi_bot_create(spec, error);
    }
    return NULL;
}
