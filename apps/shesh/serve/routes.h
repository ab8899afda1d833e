/* The requests that the server passes on to the front door. docs/http.md describes them. */
#pragma once

#include "apps/shesh/serve/engine_pool.h"

typedef struct {
    const char *name; /* after /api/ */
    size_t largest_body;
    bool is_heavy;
    bool takes_file; /* the body is a match file, and not JSON */
} Route;

const Route *find_route(const char *path);

/* `query` has the settings of a route that takes a file. The caller releases the answer with
 * shesh_free(); it is NULL on failure. */
char *answer_route(EnginePool *pool, const Route *route, const Buffer *body, json_t *query,
                   Error *error);
