/* The descriptor of a request, and what a front end needs to offer its options as its own. */
#pragma once

#include "api/shesh.h"
#include "base/fields.h"

#include <jansson.h>

typedef struct Request Request;

/* Where the values of a group of options are kept. */
typedef enum {
    IN_REQUEST,  /* the struct that one kind of request has for its own options */
    IN_SETTINGS, /* the Settings that all kinds share, whose defaults are the engine's */
    IN_ENGINE,   /* the engine's Settings alone: a request may not name a file or raise a limit */
} OptionHome;

/* A field without `help` is not offered on the command line. */
typedef struct {
    const char *title; /* in --help */
    const Field *fields;
    OptionHome home;
    size_t offset; /* of the fields' struct within that home */
} OptionGroup;

enum { MAX_OPTION_GROUPS = 14, MAX_KEYS = 8 };

/* All that any interface knows about one kind of request. */
typedef struct {
    const char *name;
    json_t *(*answer)(Request *request, Error *error); /* returns NULL on failure */
    bool needs_engine;

    /* May be NULL. It finds what the handler would refuse in the options, before any data is sent.
     */
    bool (*check)(const Request *request, Error *error);

    /* The keys that hold data, such as a position, and that the handler reads for itself. */
    const char *keys[MAX_KEYS];

    /* An option hides any later one of its name, so a request can redefine a shared one. */
    const OptionGroup *options[MAX_OPTION_GROUPS];
    const void *defaults; /* the struct of its own options, if it has any */
    size_t size;

    struct {
        size_t largest_body; /* 0 keeps the request off the server */
        bool is_slow;        /* it waits for the one engine that has all the threads */
        bool takes_file;     /* the body is a match file, and not JSON */
    } http;
} RequestKind;

extern const RequestKind *const REQUEST_KINDS[]; /* ends with NULL */
extern const RequestKind SERVER_DEFAULTS;        /* no request, but the defaults of them all */

const RequestKind *find_request_kind(const char *name); /* or NULL */

/* It starts from `prepared`, or else from the engine's settings, or else from the defaults. A front
 * end gives neither, and parses its command line straight into the result, to prepare requests. */
Request *request_create(const RequestKind *kind, shesh_engine *engine, const Request *prepared,
                        Error *error);
void request_destroy(Request *request);

/* Lists the groups to parse into, and returns how many there are. */
int request_list_options(Request *prepared, FieldGroup groups[MAX_OPTION_GROUPS]);

/* Records that a field was parsed. Returns false if it is not among the request's. */
bool request_mark_given(Request *prepared, const Field *field);

void request_share_settings(Request *prepared, const Request *from);
void request_set_seed(Request *prepared, int64_t seed);
bool request_set_limits(Request *prepared, int max_plies, double max_seconds, Error *error);

/* Gives an engine the options that are kept in it; from SERVER_DEFAULTS, all of them. */
bool engine_configure(shesh_engine *engine, const Request *prepared, Error *error);

/* As shesh_ask(), with `keys` laid over a prepared request, which may be NULL. One that was
 * prepared for another kind of request lends only its shared settings. */
json_t *ask_prepared(shesh_engine *engine, const char *name, const Request *prepared, json_t *keys,
                     Reader file, shesh_error *error);
