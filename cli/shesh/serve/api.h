/* What the HTTP API does, apart from HTTP. docs/http.md describes it. */
#pragma once

#include "cli/support/command.h"
#include "cli/support/json.h"
#include "eval/search.h"

enum { MAX_SERVED_PLIES = 3 };

typedef struct {
    Reader body;
    Searcher *searcher; /* this request's alone */
    Effort effort;      /* the server's default, with its limit on time */
    int threads;
} Request;

typedef struct {
    const char *path;
    size_t largest_body;
    bool is_heavy;
    json_t *(*answer)(const Request *request, Error *error); /* NULL on failure */
} Route;

const Route *find_route(const char *path);

json_t *answer_game(const Request *request, Error *error);
json_t *answer_steps(const Request *request, Error *error);

/* A request's JSON keys are the command line's options, and are read by the same tables. */
typedef struct {
    json_t *json;
    Invocation options;
    json_t *texts; /* the options' values, as text */
} Parameters;

/* `own_keys`, each between spaces, are left for the caller. Free it even on failure. */
bool read_parameters(Reader body, const OptionGroup *groups, const char *own_keys,
                     Parameters *parameters, Error *error);
void parameters_free(Parameters *parameters);
bool read_position(const Parameters *parameters, Position *position, Error *error);
