#include "arena/line.h"
#include "cli/shesh/commands.h"
#include "cli/shesh/serve/api.h"
#include "cli/shesh/serve/http.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"

#include <unistd.h>

static const double LONGEST_SEARCH = 5;

typedef struct {
    int port;
    char host[MAX_FIELD_TEXT];
} Options;

static const Field FIELDS[] = {
    {"port", FIELD_INT, offsetof(Options, port), "0 takes any free one", .high = 65535},
    {"host", FIELD_TEXT, offsetof(Options, host),
     .help = "ADDRESS: where to listen; 0.0.0.0 lets other devices in"},
    {0},
};

static bool serve(const Invocation *invocation, const Options *options, Server *server,
                  Error *error)
{
    char address[MAX_FIELD_TEXT + 16];
    const char *format = strchr(options->host, ':') ? "[%s]:%d" : "%s:%d";
    snprintf(address, sizeof address, format, options->host, options->port);
    int socket = tcp_listen(address, error);
    if (socket < 0 || !server_start(server, socket, error))
        return false;

    snprintf(address, sizeof address, format, options->host, tcp_port(socket));
    if (invocation->json)
        print_json(json_pack("{so si}", "url", json_sprintf("http://%s/", address), "port",
                             tcp_port(socket)));
    else
        printf("The board is at http://%s/ (Ctrl-C stops it)\n", address);
    fflush(stdout);
    while (!*server->effort.cancelled)
        usleep(50000);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {8642, "127.0.0.1"};
    Engine engine;
    OptionGroup groups[] = {{"Server", FIELDS, &options}, engine_options(&engine, 2), {0}};
    if (!read_arguments(invocation, groups, error))
        return false;
    if (engine.effort.plies > MAX_SERVED_PLIES)
        return bad_input(error, "the server goes up to %d plies", MAX_SERVED_PLIES);

    Server server = {options.host, engine.effort, invocation->threads};
    server.effort.seconds = engine.effort.seconds > 0 ? engine.effort.seconds : LONGEST_SEARCH;
    server.effort.cancelled = catch_interrupts();
    bool ok = engine_open(&engine, invocation, error) &&
              desks_open(&server.desks, &engine.knowledge, invocation->threads, error) &&
              serve(invocation, &options, &server, error);
    server_stop(&server);
    desks_close(&server.desks);
    engine_close(&engine);
    return ok;
}

const Command SERVE_COMMAND = {"serve",
                               "",
                               "Serve a board for the browser, and the HTTP API behind "
                               "it.\n--plies is a request's default depth, and --time its limit.",
                               "  shesh serve --port 8642\n",
                               0,
                               0,
                               run};
