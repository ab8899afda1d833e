/* `shesh ubgi`: our search as an engine on standard input and output. */
#include "apps/arena/bot_options.h"
#include "apps/arena/commands.h"
#include "apps/arena/ubgi.h"
#include "apps/support/console.h"
#include "base/os/socket.h"
#include "base/unicode.h"

typedef struct {
    UbgiState state;
    BotOptions bot_options;
    Searcher *searcher;
} Service;

/* Gives the searcher the number of threads that was set last. */
static bool prepare_searcher(Service *service, Error *error)
{
    int threads = service->state.keys.threads;
    if (service->searcher && pool_threads(searcher_pool(service->searcher)) == threads)
        return true;
    searcher_destroy(service->searcher);
    service->searcher = searcher_create(&service->bot_options.engine, threads, error);
    return service->searcher;
}

static void reply_to(Service *service, const char *line, Buffer *reply)
{
    Position question;
    Error error;
    if (!ubgi_obey(&service->state, line, &question, reply))
        return;
    if (!can_judge(&service->bot_options.engine, &question, &error) ||
        !prepare_searcher(service, &error)) {
        ubgi_complain("bad_state", error.message, reply);
        return;
    }
    Strength strength = {.limits = service->bot_options.settings.limits,
                         .seed = service->state.keys.seed};
    strength.limits.plies = service->state.keys.ply - 1;
    Action action = choose_action(service->searcher, &question, &strength);
    ubgi_answer(&question, &action, reply);
}

static bool serve(Service *service, Error *error)
{
    LineReader input = {0};
    char line[MAX_LINE];
    bool ok = true;
    while (ok && !service->state.has_quit) {
        Error fault;
        Buffer reply = {0};
        LineStatus status = read_line(&input, line, sizeof line, &fault);
        if (status == LINE_END)
            break;
        if (status == LINE_BAD)
            ubgi_complain("bad_command", fault.message, &reply);
        else
            reply_to(service, line, &reply);
        fputs(buffer_text(&reply), stdout);
        buffer_free(&reply);
        ok = flush_output(error);
    }
    line_reader_free(&input);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Service service = {0};
    BotOptions *bot_options = &service.bot_options;
    UbgiKeys *keys = &service.state.keys;
    FieldGroup groups[] = {
        rules_options(&keys->rules), BOT_OPTION_GROUPS(bot_options, DEFAULT_BOT_PLIES), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              check_given_rules(invocation, &keys->rules, MONEY, error) &&
              bot_options_open(bot_options, invocation, error);
    if (ok) {
        keys->ply = bot_options->settings.limits.plies + 1;
        keys->threads = invocation->threads;
        keys->seed = was_given(invocation, "seed") ? invocation->seed : 0;
        service.state.defaults = *keys;
        warn_of_rules(bot_options, keys->rules);
        ok = prepare_searcher(&service, error) && serve(&service, error);
    }
    searcher_destroy(service.searcher);
    bot_options_close(bot_options);
    return ok;
}

const Command UBGI_COMMAND = {
    .name = "ubgi",
    .operands = "",
    .summary =
        "Be a UBGI engine, on standard input and output.\n"
        "UBGI has no question for a take, so its duels have no cube: give --cubeless, unless\n"
        "the controller sets the key game.cubeless. The key engine.ply is --plies plus 1.",
    .examples = "  shesh ubgi --cubeless\n"
                "  printf 'newgame\\ndice 3 1\\ngo\\n' | shesh ubgi\n",
    .run = run,
};
