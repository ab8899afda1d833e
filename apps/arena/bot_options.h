/* The options of the arena and the benchmarks, which make their own bots and searchers, and so do
 * not ask the library's requests. */
#pragma once

#include "api/settings.h"
#include "apps/arena/bot_spec.h"
#include "apps/support/client.h"

enum { DEFAULT_BOT_PLIES = 2 };

typedef struct {
    Settings settings;
    char weights[MAX_FIELD_TEXT];

    /* Filled by bot_options_open(). */
    Engine engine;
    Model *model;
    Met met;
    bool has_warned;
} BotOptions;

/* Sets the defaults, and lists the groups of options that change them. */
#define BOT_OPTION_GROUPS(options, plies)                                                          \
    {"Judgement", SEARCH_SETTINGS, &bot_options_begin(options, plies)->settings.limits},           \
        {"Judgement", ENGINE_PART_SETTINGS, &(options)->settings},                                 \
    {                                                                                              \
        "Judgement", WEIGHTS_FIELDS, (options)->weights                                            \
    }

BotOptions *bot_options_begin(BotOptions *options, int plies);
bool bot_options_open(BotOptions *options, const Invocation *invocation, Error *error);
void bot_options_close(BotOptions *options);

/* What "shesh" means as a bot, and the defaults of the others. */
BotSpec default_bot(const BotOptions *options, const Invocation *invocation);

/* Warns, once, if the net was not trained for the rules. */
void warn_of_rules(BotOptions *options, Rules rules);

/* Sets the default rules, and returns the options that change them. */
FieldGroup rules_options(Rules *rules);
bool check_given_rules(const Invocation *invocation, Rules *rules, int match_length, Error *error);
