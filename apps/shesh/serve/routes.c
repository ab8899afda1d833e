#include "apps/shesh/serve/routes.h"

#include "apps/support/network.h"

enum {
    QUERY_BODY = 64 << 10,
    RECORD_BODY = 512 << 10,
    MATCH_BODY = 4 << 20,
    SUMMARIES_BODY = 32 << 20
};
static const double LONGEST_ANALYSIS = 60;

static const Route ROUTES[] = {
    {"move", QUERY_BODY},
    {"cube", QUERY_BODY},
    {"eval", QUERY_BODY},
    {"legal", QUERY_BODY},
    {"show", QUERY_BODY},
    {"rolls", QUERY_BODY},
    {"steps", QUERY_BODY},
    {"decision", QUERY_BODY},
    {"game", RECORD_BODY},
    {"profile", SUMMARIES_BODY},
    {"quiz", SUMMARIES_BODY},
    {"summary", MATCH_BODY, .is_heavy = true, .takes_file = true},
    {"rollout", QUERY_BODY, .is_heavy = true},
    {"analyze", MATCH_BODY, .is_heavy = true, .takes_file = true},
};

const Route *find_route(const char *path)
{
    const char prefix[] = "/api/";
    for (int i = 0; strncmp(path, prefix, strlen(prefix)) == 0 && i < COUNT_OF(ROUTES); i++)
        if (strcmp(ROUTES[i].name, path + strlen(prefix)) == 0)
            return &ROUTES[i];
    return NULL;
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

char *answer_route(EnginePool *pool, const Route *route, const Buffer *body, json_t *query,
                   Caller *caller, Error *error)
{
    if (!route->takes_file && strlen(buffer_text(body)) < body->size) {
        bad_input(error, "the body must be a JSON object, and has a zero byte");
        return NULL;
    }
    PooledEngine *pooled = engine_pool_take(pool, route->is_heavy);
    if (!pooled) {
        failed(error, "the server is busy; try again");
        return NULL;
    }
    shesh_error cause;
    char *answer = NULL;
    char *settings = json_dumps(query, 0);
    caller->deadline = wall_seconds() + LONGEST_ANALYSIS;
    shesh_engine_watch(pooled->engine, is_awaited, caller);
    if (route->takes_file)
        shesh_ask(pooled->engine, route->name, settings, buffer_text(body), body->size, &answer,
                  &cause);
    else
        shesh_ask(pooled->engine, route->name, buffer_text(body), NULL, 0, &answer, &cause);
    engine_pool_return(pool, pooled);
    free(settings);
    if (caller->has_gone) { /* a rollout that was cut short must not pass for a whole one */
        shesh_free(answer);
        failed(error, "the connection was closed before the answer was ready");
        return NULL;
    }
    return succeeded(&cause, error) ? answer : NULL;
}
