#include "apps/arena/bot_options.h"
#include "apps/arena/commands.h"
#include "apps/arena/protocol.h"
#include "apps/support/console.h"
#include "base/os/socket.h"
#include "base/text.h"

#include <pthread.h>

enum { MAX_CLIENTS = 64, LARGEST_CUBE_OF_GNUBG = 4096 };

/* Each client has a thread to wait on it; they take turns with the one bot. */
typedef struct {
    Bot *bot;
    Searcher *searcher; /* for evaluations */
    SearchLimits limits;
    Rules rules;
    pthread_mutex_t thinking;
    const atomic_bool *interrupted;
    atomic_int clients;
} Service;

typedef struct {
    Service *service;
    Line line;
} Caller;

static FibsLine reply_to(Service *service, const char *question)
{
    FibsLine reply = {"Interface: 2"};
    Position position;
    Error error;
    bool ok = true;
    pthread_mutex_lock(&service->thinking);
    if (text_starts_with(question, "evaluation"))
        ok = protocol_evaluate(question, service->rules, service->searcher, service->limits, &reply,
                               &error);
    else if (!text_starts_with(question, "version"))
        ok = protocol_read_question(question, service->rules, &position, &error) &&
             protocol_reply(service->bot, &position, &reply, &error);
    pthread_mutex_unlock(&service->thinking);
    if (!ok)
        snprintf(reply.text, sizeof reply.text, "Error: %s", error.message);
    return reply;
}

static void *converse(void *argument)
{
    Caller *caller = argument;
    Service *service = caller->service;
    char question[MAX_LINE];
    Error error;
    while (line_receive(&caller->line, question, &error)) {
        const char *text = text_trim(question);
        if (*text && !line_send(&caller->line, reply_to(service, text).text, &error))
            break;
    }
    socket_close(caller->line.socket);
    free(caller);
    service->clients--;
    return NULL;
}

static void welcome(Service *service, int socket)
{
    pthread_t thread;
    Caller *caller = ++service->clients <= MAX_CLIENTS ? malloc(sizeof *caller) : NULL;
    if (caller)
        *caller = (Caller){service, {socket, .cancelled = service->interrupted}};
    if (caller && pthread_create(&thread, NULL, converse, caller) == 0) {
        pthread_detach(thread);
        return;
    }
    free(caller);
    socket_close(socket);
    service->clients--;
}

static bool serve(Service *service, const char *address, Error *error)
{
    int listener = tcp_listen(address, error);
    if (listener < 0)
        return false;
    fprintf(stderr, "Listening on port %d. In GNU Backgammon: set player 0 external 127.0.0.1:%d\n",
            tcp_port(listener), tcp_port(listener));
    while (!*service->interrupted) {
        int socket = tcp_accept(listener);
        if (socket >= 0)
            welcome(service, socket);
    }
    socket_close(listener);
    while (service->clients > 0)
        sleep_seconds(0.001);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    BotOptions bot_options;
    Service service = {.thinking = PTHREAD_MUTEX_INITIALIZER, .interrupted = catch_interrupts()};
    FieldGroup groups[] = {rules_options(&service.rules), BOT_OPTION_GROUPS(&bot_options, 2), {0}};
    service.rules.max_cube = LARGEST_CUBE_OF_GNUBG;
    bool ok = read_arguments(invocation, groups, error) &&
              check_given_rules(invocation, &service.rules, MONEY, error) &&
              bot_options_open(&bot_options, invocation, error);
    if (ok) {
        BotSpec spec = default_bot(&bot_options, invocation);
        warn_of_rules(&bot_options, service.rules);
        service.limits = spec.strength.limits;
        ok = (service.searcher = searcher_create(&spec.engine, invocation->threads, error)) &&
             (service.bot =
                  net_bot_create(&spec.engine, &spec.strength, invocation->threads, error)) &&
             serve(&service, invocation->operands[0], error);
    }
    bot_destroy(service.bot);
    searcher_destroy(service.searcher);
    bot_options_close(&bot_options);
    return ok;
}

const Command EXTERNAL_COMMAND = {
    "external",
    "[HOST:]PORT",
    "Be an external player for GNU Backgammon.\n"
    "The protocol does not carry the table's rules, so give them here: GNU Backgammon's own money\n"
    "play has --jacoby and --beavers. It listens on 127.0.0.1 unless HOST says otherwise.",
    "  shesh external 4321 --jacoby --beavers\n",
    1,
    1,
    run};
