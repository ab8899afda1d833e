#include "cli/support/engine_options.h"

#include "cli/support/console.h"
#include "eval/shipped.h"
#include "records/met_file.h"

static const Field ENGINE_FIELDS[] = {
    {"plies", FIELD_INT, offsetof(Engine, effort.plies), "look-ahead, from 0 to 4",
     .high = MAX_PLIES},
    {"time", FIELD_DURATION, offsetof(Engine, effort.seconds),
     .help = "look deeper until this is spent, such as 500ms"},
    {"breadth", FIELD_WORD, offsetof(Engine, effort.breadth), "how many plays are looked into",
     .words = BREADTH_NAMES},
    {"weights", FIELD_TEXT, offsetof(Engine, weights), .help = "FILE: the net, or 'fast'"},
    {"backend", FIELD_TEXT, offsetof(Engine, backend),
     .help = "NAME: auto, plain, avx2, avx512, neon or blas"},
    {"met", FIELD_TEXT, offsetof(Engine, met_path),
     .help = "FILE: a match equity table in GNU Backgammon's XML"},
    {"no-tables", FIELD_BOOL, offsetof(Engine, effort.no_tables),
     .help = "leave bear-offs to the net"},
    {0},
};

OptionGroup engine_options(Engine *engine, int plies)
{
    *engine = (Engine){.weights = "default", .backend = "auto", .effort.plies = plies};
    return (OptionGroup){"Judgement", ENGINE_FIELDS, engine};
}

bool engine_open(Engine *engine, const Invocation *invocation, Error *error)
{
    if (engine->effort.seconds > 0 && !was_given(invocation, "plies"))
        engine->effort.plies = MAX_PLIES;
    engine->met = KAZAROSS_XG2;
    engine->knowledge.met = &engine->met;
    return backend_find(engine->backend, &engine->knowledge.backend, error) &&
           (!engine->met_path[0] || met_load(engine->met_path, &engine->met, error)) &&
           (engine->knowledge.model = engine->model = model_open(engine->weights, error));
}

void engine_close(Engine *engine)
{
    model_destroy(engine->model);
    engine->model = NULL;
}

BotSpec engine_bot(const Engine *engine, const Invocation *invocation)
{
    const double patience = 120;
    return (BotSpec){BOT_NET,
                     "shesh",
                     .effort = engine->effort,
                     .timeout = patience,
                     .seed = invocation->seed,
                     .knowledge = engine->knowledge};
}

bool warn_of_triple_rule(const Model *model, const char *name, Triple triple)
{
    if (model_can_judge(model, triple))
        return false;
    warn(
        "the net '%s' was trained with --triple %s, so it misjudges triple wins under --triple %s; "
        "train one with 'shesh-train --triple %s'",
        name, TRIPLE_NAMES[model->notes.rules.triple], TRIPLE_NAMES[triple], TRIPLE_NAMES[triple]);
    return true;
}

void engine_check_rules(Engine *engine, Rules rules)
{
    engine->has_warned =
        engine->has_warned || warn_of_triple_rule(engine->model, engine->weights, rules.triple);
}
