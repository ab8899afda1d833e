#include "apps/shesh/serve/routes.h"

#include "apps/support/network.h"

static const double LONGEST_ANALYSIS = 60;

const RequestKind *find_route(const char *path)
{
    const char prefix[] = "/api/";
    const RequestKind *kind =
        text_starts_with(path, prefix) ? find_request_kind(path + strlen(prefix)) : NULL;
    return kind && kind->http.largest_body > 0 ? kind : NULL;
}

/* A client that has stopped sending may have gone, or may only have closed its own half, as netcat
 * does. An interim answer tells which: one that has gone resets the connection. */
static bool has_gone(Caller *caller)
{
    PeerState state = socket_peer_state(caller->socket);
    if (state != PEER_DONE_SENDING || !caller->takes_interim_answers)
        return state != PEER_PRESENT;
    if (!caller->was_probed)
        socket_send(caller->socket, "HTTP/1.1 100 Continue\r\n\r\n");
    caller->was_probed = true;
    return false;
}

static int is_awaited(void *context, double share, long done)
{
    (void)share;
    (void)done;
    Caller *caller = context;
    caller->has_gone = caller->has_gone || has_gone(caller);
    return !caller->has_gone && wall_seconds() < caller->deadline;
}

char *answer_route(EnginePool *pool, const RequestKind *route, const Buffer *body, json_t *query,
                   Caller *caller, Error *error)
{
    if (!route->http.takes_file && strlen(buffer_text(body)) < body->size)
        return null_because(
            bad_input(error, "the body must be a JSON object, and has a zero byte"));
    PooledEngine *pooled = engine_pool_take(pool, route->http.is_slow);
    if (!pooled)
        return null_because(failed(error, "the server is busy; try again"));
    shesh_error cause;
    char *answer = NULL;
    char *settings = json_dumps(query, 0);
    caller->deadline = wall_seconds() + LONGEST_ANALYSIS;
    shesh_engine_watch(pooled->engine, is_awaited, caller);
    if (route->http.takes_file)
        shesh_ask(pooled->engine, route->name, settings, buffer_text(body), body->size, &answer,
                  &cause);
    else
        shesh_ask(pooled->engine, route->name, buffer_text(body), NULL, 0, &answer, &cause);
    engine_pool_return(pool, pooled);
    free(settings);
    if (caller->has_gone) { /* a rollout that was cut short must not pass for a whole one */
        shesh_free(answer);
        return null_because(failed(error, "the connection was closed before the answer was ready"));
    }
    return succeeded(&cause, error) ? answer : NULL;
}
