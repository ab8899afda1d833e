/* The options that several kinds of request share, and those of an engine. An option that only one
 * kind takes is declared beside its handler. */
#pragma once

#include "api/options.h"
#include "engine/formats/situation.h"
#include "eval/play/level.h"
#include "eval/rollout/rollout.h"

enum { MAX_NAMES = 64 };

/* A list of names ends with NULL. */
bool is_among(const char *const *names, const char *name);

typedef struct {
    SearchLimits limits;
    RolloutSettings trial;
    Level level;
    int64_t seed;
    TextList after;
    Situation situation;
    Rules rules;
    bool text, color;

    struct {
        char backend[MAX_FIELD_TEXT], met[MAX_FIELD_TEXT], cache[MAX_FIELD_TEXT];
        char save[MAX_FIELD_TEXT], resume[MAX_FIELD_TEXT]; /* a rollout's files */
        bool overwrite;
        int max_plies;
        double max_seconds; /* 0 is no limit */
    } engine;

    const char *given[MAX_NAMES]; /* by the request or the engine, and so not at their defaults */
} Settings;

extern const OptionGroup SEARCH_OPTIONS, ENGINE_PART_OPTIONS, LEVEL_OPTIONS, SEED_OPTIONS;
extern const OptionGroup TRIAL_OPTIONS, ROLLOUT_FILE_OPTIONS, TEXT_OPTIONS, AFTER_OPTIONS;
extern const OptionGroup SITUATION_OPTIONS, RULES_OPTIONS, VARIANT_OPTIONS, LENGTH_OPTIONS;

/* The groups of every request that reads a position, and of every one that searches. */
#define POSITION_OPTIONS &AFTER_OPTIONS, &SITUATION_OPTIONS, &RULES_OPTIONS
#define JUDGEMENT_OPTIONS &SEARCH_OPTIONS, &ENGINE_PART_OPTIONS

extern const RequestKind ENGINE_SETTINGS;  /* what shesh_engine_set() takes */
extern const Field ENGINE_PART_SETTINGS[]; /* of Settings */
extern const Field SEARCH_SETTINGS[];      /* of SearchLimits */

Settings settings_default(void);

/* A time without a depth means as deep as that time allows; --deep has a depth and a time. */
void complete_limits(SearchLimits *limits, bool has_plies);

static inline bool has_setting(const Settings *settings, const char *name)
{
    return is_among(settings->given, name);
}

int64_t given_or_random_seed(const Settings *settings); /* a new one at each call */

/* Each of these keeps within the engine's max-plies and max-time. */
double allowed_seconds(const Settings *settings, double seconds); /* 0 is no limit */
SearchLimits search_limits(const Settings *settings);
Strength level_strength(const Settings *settings);
Strength player_strength(const Settings *settings, Deal deal); /* at any depth that was given */
RolloutSettings rollout_settings(const Settings *settings);

/* Lays the cube, score and rules that were given over what an ID said. */
bool apply_settings(const Settings *settings, Position *position, Error *error);

/* The same for a game that is to start there, which also takes the variant. */
bool apply_game_settings(const Settings *settings, Position *position, Error *error);

/* Checks the rules that were given against the match's length, and marks a stated cube limit. */
bool settle_rules(const Settings *settings, Rules *rules, int match_length, Error *error);
