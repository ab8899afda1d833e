#include "apps/shesh/commands.h"
#include "apps/shesh/serve/http.h"
#include "apps/support/network.h"

enum { DEEPEST_SEARCH = 3, LONGEST_SEARCH = 5 }; /* plies, and seconds */

typedef struct {
    int port;
    double seconds;
    char host[MAX_FIELD_TEXT];
    TextList hosts, origins;
} Options;

static const Field FIELDS[] = {
    {"port", FIELD_INT, offsetof(Options, port), "0 takes any free one", .high = 65535},
    {"host", FIELD_TEXT, offsetof(Options, host),
     .help = "ADDRESS: where to listen; 0.0.0.0 lets other devices in"},
    {"allow-host", FIELD_TEXTS, offsetof(Options, hosts),
     .help = "NAME: also answer to this name; may be repeated"},
    {"allow-origin", FIELD_TEXTS, offsetof(Options, origins),
     .help = "URL: let pages from there call the API; may be repeated"},
    {"time", FIELD_DURATION, offsetof(Options, seconds),
     .help = "the longest that a search or a rollout may take"},
    {0},
};

static bool serve(const Invocation *invocation, const Options *options, Server *server,
                  Error *error)
{
    char address[MAX_FIELD_TEXT + 16];
    const char *format = strchr(options->host, ':') ? "[%s]:%d" : "%s:%d";
    snprintf(address, sizeof address, format, options->host, options->port);
    const atomic_bool *interrupted = catch_interrupts();
    int socket = tcp_listen(address, error);
    if (socket < 0 || !server_start(server, socket, error))
        return false;

    snprintf(address, sizeof address, format, options->host, tcp_port(socket));
    char url[sizeof address + 16];
    snprintf(url, sizeof url, "http://%s/", address);
    if (invocation->json)
        print_json(json_pack("{ss si}", "url", url, "port", tcp_port(socket)));
    else
        printf("The board is at %s (Ctrl-C stops it)\n", url);
    fflush(stdout);
    if (was_double_clicked())
        open_in_browser(url);
    while (!*interrupted) {
        sleep_seconds(0.05);
        waiting_room_sweep(&server->room);
    }
    return true;
}

static bool check_origins(const TextList *origins, Error *error)
{
    for (int i = 0; i < origins->count; i++) {
        const char *origin = origins->items[i];
        if (strcmp(origin, "*") != 0 && !strstr(origin, "://"))
            return bad_input(
                error, "--allow-origin takes an address such as http://localhost:3000, not '%.60s'",
                origin);
    }
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.port = 8642, .host = "127.0.0.1", .seconds = LONGEST_SEARCH};
    FREED_BY(client_close) Client client;
    bool ok =
        client_open(&client, invocation, NULL, (FieldGroup){"Server", FIELDS, &options}, error) &&
        check_origins(&options.origins, error) &&
        request_set_limits(client.prepared, DEEPEST_SEARCH, options.seconds, error);
    Server server = {.access = {options.host, options.hosts, options.origins}};
    ok = ok && engine_pool_open(&server.engines, &client, error) &&
         serve(invocation, &options, &server, error);
    server_stop(&server);
    engine_pool_close(&server.engines);
    return ok;
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .operands = "",
    .summary = "Serve a board for the browser, and the HTTP API behind "
               "it.\n--plies is a request's default depth, and --time its limit.",
    .examples = "  shesh serve --port 8642\n",
    .run = run,
    .runs_on_double_click = true,
};
