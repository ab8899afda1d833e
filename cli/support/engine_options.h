/* The options of every command that evaluates. */
#pragma once

#include "arena/bot.h"
#include "cli/support/command.h"

typedef struct {
    char weights[MAX_FIELD_TEXT], backend[MAX_FIELD_TEXT], met_path[MAX_FIELD_TEXT];
    Effort effort;

    /* Filled by engine_open(). */
    Knowledge knowledge;
    Model *model;
    Met met;
    bool has_warned;
} Engine;

/* Sets the defaults, and returns the options that change them. */
OptionGroup engine_options(Engine *engine, int plies);

bool engine_open(Engine *engine, const Invocation *invocation, Error *error);
void engine_close(Engine *engine);

/* What "shesh" means as a bot, and the defaults of the others. */
BotSpec engine_bot(const Engine *engine, const Invocation *invocation);

/* Warns, and returns true, if the net was not trained for the rule. */
bool warn_of_triple_rule(const Model *model, const char *name, Triple triple);

/* The same for the engine's own net, once. */
void engine_check_rules(Engine *engine, Rules rules);
