#include "apps/shesh/serve/http.h"

#include "apps/shesh/serve/assets.h"
#include "apps/shesh/serve/http_library.h"
#include "apps/shesh/serve/routes.h"

enum { MAX_CONNECTIONS = 512, IDLE_SECONDS = 5 };

typedef struct MHD_Connection Connection;
typedef enum MHD_Result Result;

/* One request, from its headers to its answer. */
typedef struct {
    Server *server;
    Connection *connection;
    const RequestKind *route;
    Buffer body;
    bool is_too_large, has_unread_body;
} Exchange;

static const char *header(const Exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

static int socket_of(Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static Result send_text(const Exchange *exchange, unsigned status, const char *type,
                        const char *text)
{
    const char *origin = header(exchange, "Origin");
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'");
    if (origin && is_allowed_origin(&exchange->server->access, origin)) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
        MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, POST");
        MHD_add_response_header(response, "Access-Control-Allow-Headers", "Content-Type");
        MHD_add_response_header(response, "Vary", "Origin");
    }
    Result result = MHD_queue_response(exchange->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static Result send_json(const Exchange *exchange, unsigned status, json_t *value)
{
    char *text = json_line(value);
    Result result = text ? send_text(exchange, status, "application/json", text) : MHD_NO;
    free(text);
    return result;
}

static Result refuse(const Exchange *exchange, unsigned status, const char *reason)
{
    return send_json(exchange, status, json_pack("{so}", "error", json_text(reason)));
}

static Result refuse_size(const Exchange *exchange)
{
    char reason[80];
    snprintf(reason, sizeof reason, "the body is larger than %zu KB",
             exchange->route->http.largest_body >> 10);
    return refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, reason);
}

/* Why the request may not be answered, or NULL. */
static const char *why_forbidden(const Exchange *exchange)
{
    const Access *access = &exchange->server->access;
    const char *host = header(exchange, "Host");
    const char *origin = header(exchange, "Origin");
    if (!host || !is_allowed_host(access, host))
        return "the Host header is not this server's; see --allow-host";
    if (origin && !is_own_origin(host, origin) && !is_allowed_origin(access, origin))
        return "the Origin header is not this server's; see --allow-origin";
    return NULL;
}

/* Answers at once whatever needs no body. */
static Result begin(Exchange *exchange, const char *path, const char *method)
{
    const Asset *asset = find_asset(path);
    const char *length = header(exchange, "Content-Length");
    bool is_health = strcmp(path, "/api/health") == 0;
    bool is_get = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    exchange->route = find_route(path);
    exchange->has_unread_body =
        (length && strcmp(length, "0") != 0) || header(exchange, "Transfer-Encoding");
    if (why_forbidden(exchange))
        return refuse(exchange, MHD_HTTP_FORBIDDEN, why_forbidden(exchange));
    if (!asset && !is_health && !exchange->route)
        return refuse(exchange, MHD_HTTP_NOT_FOUND, "there is no such path");
    if (strcmp(method, "OPTIONS") == 0 && header(exchange, "Origin"))
        return send_text(exchange, MHD_HTTP_NO_CONTENT, "text/plain", "");
    if (asset && is_get)
        return send_text(exchange, MHD_HTTP_OK, asset->type, asset->text);
    if (is_health && is_get)
        return send_json(exchange, MHD_HTTP_OK,
                         json_pack("{ss ss}", "status", "ok", "version", shesh_version()));
    if (!exchange->route || strcmp(method, "POST") != 0)
        return refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED,
                      exchange->route ? "use POST" : "use GET");
    if (length && strtoull(length, NULL, 10) > exchange->route->http.largest_body)
        return refuse_size(exchange);
    exchange->has_unread_body = false;
    return MHD_YES;
}

static Result add_to_query(void *query, enum MHD_ValueKind kind, const char *key, const char *value)
{
    (void)kind;
    set_text(query, key, value ? value : "yes");
    return MHD_YES;
}

static Result answer(Exchange *exchange, const char *version)
{
    waiting_room_leave(&exchange->server->room, socket_of(exchange->connection));
    if (exchange->is_too_large || exchange->body.exhausted)
        return refuse_size(exchange);
    Error error = {0};
    json_auto_t *query = json_object();
    MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, add_to_query, query);
    Caller caller = {socket_of(exchange->connection), strcmp(version, MHD_HTTP_VERSION_1_0) != 0};
    char *text = answer_route(&exchange->server->engines, exchange->route, &exchange->body, query,
                              &caller, &error);
    if (!text)
        return refuse(exchange,
                      error.kind == ERROR_BAD_INPUT ? MHD_HTTP_BAD_REQUEST
                                                    : MHD_HTTP_SERVICE_UNAVAILABLE,
                      error.message);
    Result result = send_text(exchange, MHD_HTTP_OK, "application/json", text);
    shesh_free(text);
    return result;
}

static Result handle(void *server, Connection *connection, const char *path, const char *method,
                     const char *version, const char *data, size_t *size, void **state)
{
    Exchange *exchange = *state;
    if (!exchange) {
        if (!(*state = exchange = malloc(sizeof *exchange)))
            return MHD_NO;
        *exchange = (Exchange){server, connection};
        return begin(exchange, path, method);
    }
    if (*size == 0)
        return answer(exchange, version);
    exchange->is_too_large |= exchange->body.size + *size > exchange->route->http.largest_body;
    if (!exchange->is_too_large)
        buffer_write(&exchange->body, data, *size);
    *size = 0;
    return MHD_YES;
}

static void end_exchange(void *context, Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    Server *server = context;
    Exchange *exchange = *state;
    if (!exchange)
        return;
    if (why == MHD_REQUEST_TERMINATED_COMPLETED_OK) {
        waiting_room_enter(&server->room, socket_of(connection)); /* for its next request */
        if (exchange->has_unread_body)
            socket_drain(socket_of(connection), SECONDS_TO_ASK);
    }
    buffer_free(&exchange->body);
    free(exchange);
    *state = NULL;
}

static void note_connection(void *context, Connection *connection, void **state,
                            enum MHD_ConnectionNotificationCode what)
{
    (void)state;
    Server *server = context;
    (what == MHD_CONNECTION_NOTIFY_STARTED ? waiting_room_enter : waiting_room_leave)(
        &server->room, socket_of(connection));
}

/* A thread for each connection, so that a stalled client holds up nobody. */
bool server_start(Server *server, int socket, Error *error)
{
    pthread_mutex_init(&server->room.lock, NULL);
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        handle, server, MHD_OPTION_LISTEN_SOCKET, (MHD_socket)socket, MHD_OPTION_CONNECTION_LIMIT,
        MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        end_exchange, server, MHD_OPTION_NOTIFY_CONNECTION, note_connection, server,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK, MHD_OPTION_END);
    return server->daemon || failed(error, "cannot start the HTTP server");
}

void server_stop(Server *server)
{
    engine_pool_cancel(&server->engines);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
}
