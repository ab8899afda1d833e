/* A command's way to the front door: its options become a request's settings. */
#pragma once

#include "api/options.h"
#include "apps/support/command.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "base/os/calendar.h"
#include "base/os/string_search.h"
#include "base/os/walk.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/output.h"

extern const Field WEIGHTS_FIELDS[]; /* of a char[MAX_FIELD_TEXT] */

typedef struct {
    Invocation *invocation;
    const char *request; /* NULL for a command that makes requests of every kind */
    const char *follow_up_name;
    char weights[MAX_FIELD_TEXT];
    shesh_net *net;
    shesh_engine *engine;
    Request *prepared;  /* from the command line, for each request; may be NULL */
    Request *follow_up; /* likewise, for the request that comes second */
    json_t *warned;     /* what has been said once already */
} Client;

/* Reads the command line: the command's `own` options, and the settings of `request`. If those have
 * to do with judging, it opens an engine. Close it even on failure. */
bool client_open(Client *client, Invocation *invocation, const char *request, FieldGroup own,
                 Error *error);

/* The same for a command that asks `request` first, and then `follow_up`, which may be NULL. It
 * offers the options of both. */
bool client_open_both(Client *client, Invocation *invocation, const char *request,
                      const char *follow_up, FieldGroup own, Error *error);
void client_close(Client *client);

/* Another engine like the client's own. */
shesh_engine *client_engine(const Client *client, int threads, Error *error);

/* `keys` are laid over the command line's settings, and released. `file` may be {0}. Warnings are
 * printed. Returns the answer, or NULL. */
json_t *client_ask(Client *client, json_t *keys, Reader file, Error *error);

void client_warn_once(Client *client, const json_t *warnings); /* a list, or NULL */

/* Prints an answer, and takes it over: as JSON under --json, and otherwise its text. Returns false
 * if there is none. */
bool print_answer(const Client *client, json_t *answer);

/* Asks for the answer's text too, unless JSON was asked for. Returns `keys`. */
json_t *with_text(const Client *client, json_t *keys);

/* Asks about the operands, POSITION [DICE], where POSITION may name a file. */
json_t *ask_about_operands(Client *client, Error *error);
bool names_position_file(const char *operand);

/* Turns the library's status into ours. */
bool succeeded(const shesh_error *cause, Error *error);

enum { LARGEST_RECORD = 32 << 20 };

/* A progress bar for a long request, which Ctrl-C also ends. */
typedef struct {
    Progress progress;
    const char *format; /* of the count of things done */
    const atomic_bool *interrupted;
    int part, parts; /* of a task that takes many requests */
} Watcher;

void client_watch(Client *client, Watcher *watcher, const char *format);
