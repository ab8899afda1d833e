/* The requests that the server passes on to the front door. docs/http.md describes them. */
#pragma once

#include "apps/shesh/serve/engine_pool.h"

/* The request that /api/NAME stands for, or NULL. */
const RequestKind *find_route(const char *path);

/* Whoever waits for an answer. */
typedef struct {
    int socket;
    bool takes_interim_answers; /* as any client does from HTTP/1.1 on */
    bool was_probed, has_gone;
    double deadline;
} Caller;

/* `query` has the settings of a route that takes a file. The caller releases the answer with
 * shesh_free(); it is NULL on failure. */
char *answer_route(EnginePool *pool, const RequestKind *route, const Buffer *body, json_t *query,
                   Caller *caller, Error *error);
