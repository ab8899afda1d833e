#include "apps/arena/bot_options.h"

#include "eval/cube/met_file.h"
#include "eval/net/shipped.h"

enum { DEFAULT_TIMEOUT_SECONDS = 120 };

BotOptions *bot_options_begin(BotOptions *options, int plies)
{
    *options = (BotOptions){.settings = settings_default(), .weights = "default"};
    options->settings.limits.plies = plies;
    return options;
}

bool bot_options_open(BotOptions *options, const Invocation *invocation, Error *error)
{
    const char *met = options->settings.engine.met;
    complete_limits(&options->settings.limits, was_given(invocation, "plies"));
    options->met = KAZAROSS_XG2;
    options->engine.met = &options->met;
    if (!backend_find(options->settings.engine.backend, &options->engine.backend, error) ||
        (*met && !met_load(met, &options->met, error)))
        return false;
    options->model = was_given(invocation, "weights") ? model_open(options->weights, error)
                                                      : default_model(error);
    return (options->engine.model = options->model);
}

void bot_options_close(BotOptions *options)
{
    model_destroy(options->model);
    options->model = NULL;
}

BotSpec default_bot(const BotOptions *options, const Invocation *invocation)
{
    BotSpec bot = {
        .kind = BOT_NET,
        .name = "shesh",
        .strength = {.limits = options->settings.limits, .seed = invocation->seed},
        .timeout = DEFAULT_TIMEOUT_SECONDS,
        .engine = options->engine,
    };
    memcpy(bot.weights, options->weights, sizeof bot.weights);
    return bot;
}

void warn_of_rules(BotOptions *options, Rules rules)
{
    Error warning;
    if (options->has_warned ||
        check_triple_rule(options->model, options->weights, rules.triple, &warning))
        return;
    warn("%s", warning.message);
    options->has_warned = true;
}

FieldGroup rules_options(Rules *rules)
{
    *rules = rules_default();
    return (FieldGroup){"Table rules", RULES_FIELDS, rules};
}

bool check_given_rules(const Invocation *invocation, Rules *rules, int match_length, Error *error)
{
    rules->max_cube_stated |= was_given(invocation, "max-cube");
    return check_asked_rules(rules, match_length, error);
}
