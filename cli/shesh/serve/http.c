#include "cli/shesh/serve/http.h"

#include "base/clock.h"
#include "base/text.h"
#include "cli/shesh/serve/api.h"
#include "cli/shesh/serve/assets.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdio.h>
#include <strings.h>

enum { MAX_CONNECTIONS = 512, IDLE_SECONDS = 5, UPLOAD_SECONDS = 10 };

typedef struct MHD_Connection Connection;
typedef enum MHD_Result Result;

typedef struct {
    const Route *route;
    Buffer body;
    double began;
    bool is_too_large;
} Upload;

static Result send_text(Connection *connection, unsigned status, const char *type, const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'");
    Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static Result send_json(Connection *connection, unsigned status, json_t *value)
{
    char *text = json_line(value);
    Result result = text ? send_text(connection, status, "application/json", text) : MHD_NO;
    free(text);
    return result;
}

static Result refuse(Connection *connection, unsigned status, const char *reason)
{
    return send_json(connection, status, json_pack("{so}", "error", json_text(reason)));
}

static const char *header(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another site can point its own name at this machine, so only names that are surely ours pass.
 * Listening on every address makes any numeric address ours. */
static bool is_our_host(const Server *server, const char *host)
{
    char name[256];
    struct in6_addr address;
    bool is_bracketed = host[0] == '[';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
             host + is_bracketed);
    if (strcasecmp(name, "localhost") == 0 || strcmp(name, "127.0.0.1") == 0 ||
        strcmp(name, "::1") == 0 || strcasecmp(name, server->host) == 0)
        return true;
    bool listens_everywhere =
        strcmp(server->host, "0.0.0.0") == 0 || strcmp(server->host, "::") == 0;
    return listens_everywhere && inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, &address) == 1;
}

static bool is_foreign(const Server *server, Connection *connection)
{
    const char *host = header(connection, "Host");
    const char *origin = header(connection, "Origin");
    return !host || !is_our_host(server, host) ||
           (origin && !(text_starts_with(origin, "http://") &&
                        strcasecmp(origin + strlen("http://"), host) == 0));
}

static Result refuse_size(Connection *connection, const Route *route)
{
    char reason[80];
    snprintf(reason, sizeof reason, "the body is larger than %zu KB", route->largest_body >> 10);
    return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, reason);
}

/* Answers at once whatever needs no body. */
static Result begin(const Server *server, Connection *connection, const char *path,
                    const char *method, Upload **upload)
{
    const Asset *asset = find_asset(path);
    const Route *route = find_route(path);
    const char *length = header(connection, "Content-Length");
    if (is_foreign(server, connection))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "the Host or Origin header is not this server's");
    if (!asset && !route)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such path");
    if (asset && (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0))
        return send_text(connection, MHD_HTTP_OK, asset->type, asset->text);
    if (asset || strcmp(method, "POST") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, asset ? "use GET" : "use POST");
    if (length && strtoull(length, NULL, 10) > route->largest_body)
        return refuse_size(connection, route);
    if ((*upload = malloc(sizeof **upload)))
        **upload = (Upload){route, .began = wall_seconds()};
    return *upload ? MHD_YES : MHD_NO;
}

static Result answer(Server *server, Connection *connection, const Upload *upload)
{
    const Route *route = upload->route;
    if (upload->is_too_large || upload->body.exhausted)
        return refuse_size(connection, route);
    Searcher *searcher = desk_take(&server->desks, route->is_heavy);
    if (!searcher)
        return refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is busy; try again");

    Error error = {0};
    Request request = {
        {buffer_text(&upload->body), upload->body.size}, searcher, server->effort, server->threads};
    json_t *value = route->answer(&request, &error);
    desk_return(&server->desks, searcher, route->is_heavy);
    if (value)
        return send_json(connection, MHD_HTTP_OK, value);
    return refuse(connection,
                  error.kind == ERROR_BAD_INPUT ? MHD_HTTP_BAD_REQUEST
                                                : MHD_HTTP_SERVICE_UNAVAILABLE,
                  error.message);
}

static Result handle(void *server, Connection *connection, const char *path, const char *method,
                     const char *version, const char *data, size_t *size, void **state)
{
    (void)version;
    Upload *upload = *state;
    if (!upload)
        return begin(server, connection, path, method, (Upload **)state);
    if (*size == 0)
        return answer(server, connection, upload);
    upload->is_too_large |= upload->body.size + *size > upload->route->largest_body;
    if (!upload->is_too_large)
        buffer_write(&upload->body, data, *size);
    *size = 0;
    return wall_seconds() - upload->began < UPLOAD_SECONDS ? MHD_YES : MHD_NO;
}

static void forget(void *server, Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why)
{
    (void)server;
    (void)connection;
    (void)why;
    Upload *upload = *state;
    if (upload)
        buffer_free(&upload->body);
    free(upload);
    *state = NULL;
}

/* A thread for each connection, so that a stalled client holds up nobody. */
bool server_start(Server *server, int socket, Error *error)
{
    server->daemon = MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD,
                                      0, NULL, NULL, handle, server, MHD_OPTION_LISTEN_SOCKET,
                                      socket, MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS,
                                      MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
                                      MHD_OPTION_NOTIFY_COMPLETED, forget, NULL, MHD_OPTION_END);
    return server->daemon || failed(error, "cannot start the HTTP server");
}

void server_stop(Server *server)
{
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
}
