#include "arena/line.h"
#include "arena/protocol.h"
#include "base/text.h"
#include "cli/shesh/commands.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/table_options.h"

#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_CLIENTS = 64 };

/* Each client has a thread to wait on it; they take turns with the one bot. */
typedef struct {
    Bot *bot;
    Rules rules;
    pthread_mutex_t thinking;
    const atomic_bool *interrupted;
    atomic_int clients;
} Service;

typedef struct {
    Service *service;
    Line line;
} Client;

static FibsLine reply_to(Service *service, const char *question)
{
    FibsLine reply;
    Position position;
    Error error;
    pthread_mutex_lock(&service->thinking);
    bool ok = protocol_read_question(question, service->rules, &position, &error) &&
              protocol_reply(service->bot, &position, &reply, &error);
    pthread_mutex_unlock(&service->thinking);
    if (!ok)
        snprintf(reply.text, sizeof reply.text, "Error: %s", error.message);
    return reply;
}

static void *converse(void *argument)
{
    Client *client = argument;
    Service *service = client->service;
    char question[MAX_LINE];
    Error error;
    while (line_receive(&client->line, question, &error)) {
        const char *text = text_trim(question);
        if (*text && !line_send(&client->line, reply_to(service, text).text, &error))
            break;
    }
    close(client->line.socket);
    free(client);
    service->clients--;
    return NULL;
}

static void welcome(Service *service, int socket)
{
    pthread_t thread;
    Client *client = ++service->clients <= MAX_CLIENTS ? malloc(sizeof *client) : NULL;
    if (client)
        *client = (Client){service, {socket, .cancelled = service->interrupted}};
    if (client && pthread_create(&thread, NULL, converse, client) == 0) {
        pthread_detach(thread);
        return;
    }
    free(client);
    close(socket);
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
        int socket = poll(&(struct pollfd){listener, POLLIN, 0}, 1, 100) > 0
                         ? accept(listener, NULL, NULL)
                         : -1;
        if (socket >= 0)
            welcome(service, socket);
    }
    close(listener);
    while (service->clients > 0)
        usleep(1000);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Engine engine;
    Service service = {.thinking = PTHREAD_MUTEX_INITIALIZER, .interrupted = catch_interrupts()};
    OptionGroup groups[] = {rules_options(&service.rules), engine_options(&engine, 2), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              check_rules(invocation, &service.rules, MONEY, error) &&
              engine_open(&engine, invocation, error);
    if (ok) {
        BotSpec spec = engine_bot(&engine, invocation);
        engine_check_rules(&engine, service.rules);
        ok = (service.bot = net_bot_create(&spec, invocation->threads, error)) &&
             serve(&service, invocation->operands[0], error);
    }
    bot_destroy(service.bot);
    engine_close(&engine);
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
