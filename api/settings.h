/* Every setting, for the command line, C and HTTP alike. */
#pragma once

#include "api/options.h"
#include "api/search_settings.h"
#include "engine/formats/situation.h"
#include "eval/play/level.h"
#include "eval/rollout/rollout.h"

/* Where a setting applies: to these requests, and perhaps to an engine as its default. */
typedef enum {
    FOR_MOVE = 1 << 0,
    FOR_CUBE = 1 << 1,
    FOR_EVAL = 1 << 2,
    FOR_LEGAL = 1 << 3,
    FOR_SHOW = 1 << 4,
    FOR_STEPS = 1 << 5,
    FOR_INPUTS = 1 << 6,
    FOR_ROLLOUT = 1 << 7,
    FOR_ANALYZE = 1 << 8,
    FOR_CONVERT = 1 << 9,
    FOR_GAME = 1 << 10,
    FOR_DICE = 1 << 11,
    FOR_MET = 1 << 12,
    FOR_ROLLS = 1 << 13,
    FOR_DECISION = 1 << 14,
    FOR_SUMMARY = 1 << 15,
    FOR_PROFILE = 1 << 16,
    FOR_QUIZ = 1 << 17,
    FOR_ENGINE = 1 << 18,
    FOR_MATCH = 1 << 19, /* a shesh_match */
} Scope;

/* Of a request's name, or 0. */
Scope scope_of(const char *request);

typedef enum {
    DO_LOOK,
    DO_NEW,
    DO_STEP,
    DO_ROLL,
    DO_PLAY,
    DO_DOUBLE,
    DO_TAKE,
    DO_PASS,
    DO_BEAVER,
    DO_RESIGN,
    DO_UNDO,
    DO_NEXT,
    DO_HINT,
} GameAction;

extern const char *const GAME_ACTION_NAMES[];

enum { MAX_GIVEN_SETTINGS = 96 };

struct Settings {
    SearchLimits limits;
    int level;
    int64_t seed;
    Situation situation;
    Rules rules;
    char play[MAX_FIELD_TEXT];

    struct {
        char top[MAX_FIELD_TEXT];
        int mistakes, format;
        bool scores, svg, html, text, color, summary;
    } output;
    struct {
        RolloutSettings trial;
        int trials, top;
        bool until_clear, overwrite;
        char save[MAX_FIELD_TEXT], resume[MAX_FIELD_TEXT];
    } rollout;
    struct {
        GameAction action;
        int size, length, level, games;
        bool own_dice, tutor;
        double tutor_threshold;
    } game;
    struct {
        char player[MAX_FIELD_TEXT];
        int cube_action;
        int today; /* in days since 1970 */
        bool anki;
    } study;
    struct {
        char backend[MAX_FIELD_TEXT], met[MAX_FIELD_TEXT], cache[MAX_FIELD_TEXT];
        int max_plies;
        double max_seconds;
    } engine;

    int given_count;
    const char *given[MAX_GIVEN_SETTINGS];
};

enum { FORMAT_MAT, FORMAT_SGF };

extern const Field ENGINE_PART_SETTINGS[]; /* the back end and the match equity table */

Settings settings_default(void);

/* Sets `*is_known` to whether anything in the scope has the name. */
bool settings_set(Settings *settings, Scope scope, const char *name, const char *value,
                  bool *is_known, Error *error);
bool has_setting(const Settings *settings, const char *name); /* that was not left at its default */

int64_t given_or_random_seed(const Settings *settings); /* a new one at each call */

/* Within the engine's limits. */
double allowed_seconds(const Settings *settings, double seconds); /* 0 is no limit */
SearchLimits search_limits(const Settings *settings);
Strength level_strength(const Settings *settings);
Strength player_strength(const Settings *settings); /* the level, at any depth that was given */
RolloutSettings rollout_settings(const Settings *settings);

/* Lays the cube, score and rules that were given over what an ID said. */
bool apply_settings(const Settings *settings, Position *position, Error *error);

/* The same for a game that is to start there, which takes its rules and perhaps a new length. */
bool apply_game_settings(const Settings *settings, Position *position, Error *error);

/* For a table where games start. */
bool settle_rules(const Settings *settings, Rules *rules, int match_length, Error *error);
