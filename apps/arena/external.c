#include "apps/arena/bot_options.h"
#include "apps/arena/commands.h"
#include "apps/arena/protocol.h"
#include "apps/support/console.h"
#include "base/os/socket.h"
#include "base/os/thread.h"
#include "base/text.h"

#include <pthread.h>

enum { MAX_CLIENTS = 64, LARGEST_CUBE_OF_GNUBG = 4096 };

/* Each connection has its own thread. They share one bot, under a lock. */
typedef struct {
    Bot *bot;
    Searcher *searcher; /* for evaluations */
    SearchLimits limits;
    Rules rules;
    pthread_mutex_t bot_lock;
    const atomic_bool *interrupted;
    atomic_int clients;
} Service;

typedef struct {
    Service *service;
    Line line;
} Connection;

static FibsLine reply_to(Service *service, const char *question)
{
    FibsLine reply = {"Interface: 2"}; /* the answer to "version" */
    Position position;
    Error error;
    bool ok = true;
    pthread_mutex_lock(&service->bot_lock);
    if (text_starts_with(question, "evaluation"))
        ok = protocol_evaluate(question, service->rules, service->searcher, service->limits, &reply,
                               &error);
    else if (!text_starts_with(question, "version"))
        ok = protocol_read_question(question, service->rules, &position, &error) &&
             protocol_reply(service->bot, &position, &reply, &error);
    pthread_mutex_unlock(&service->bot_lock);
    if (!ok)
        snprintf(reply.text, sizeof reply.text, "Error: %s", error.message);
    return reply;
}

static void *answer_connection(void *argument)
{
    Connection *connection = argument;
    Service *service = connection->service;
    char question[MAX_LINE];
    Error error;
    while (line_receive(&connection->line, question, &error)) {
        const char *text = text_trim(question);
        if (*text && !line_send(&connection->line, reply_to(service, text).text, &error))
            break;
    }
    socket_close(connection->line.socket);
    free(connection);
    service->clients--;
    return NULL;
}

static void start_connection(Service *service, int socket)
{
    pthread_t thread;
    Connection *connection = ++service->clients <= MAX_CLIENTS ? malloc(sizeof *connection) : NULL;
    if (connection)
        *connection = (Connection){.service = service,
                                   .line = {.socket = socket, .cancelled = service->interrupted}};
    if (connection && thread_start(&thread, answer_connection, connection) == 0) {
        pthread_detach(thread);
        return;
    }
    free(connection);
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
            start_connection(service, socket);
    }
    socket_close(listener);
    while (service->clients > 0)
        sleep_seconds(0.001);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    BotOptions bot_options;
    Service service = {.bot_lock = PTHREAD_MUTEX_INITIALIZER, .interrupted = catch_interrupts()};
    FieldGroup groups[] = {
        rules_options(&service.rules), BOT_OPTION_GROUPS(&bot_options, DEFAULT_BOT_PLIES), {0}};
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
    .name = "external",
    .operands = "[HOST:]PORT",
    .summary =
        "Be an external player for GNU Backgammon.\n"
        "The protocol does not carry the table's rules, so give them here: GNU Backgammon's own\n"
        "money play has --jacoby and --beavers.\n"
        "It listens on 127.0.0.1 unless HOST says otherwise.",
    .examples = "  shesh external 4321 --jacoby --beavers\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
