/* The match files that a command was given, with each folder replaced by the matches in it. */
#pragma once

#include "apps/support/client.h"

typedef struct {
    Client client;
    Watcher watcher;
    bool no_cache, overwrite;
    Buffer paths; /* of char * */
    int read, failures;
} Shelf;

/* Reads the command line, as client_open() does. Close it even on failure. */
bool shelf_open(Shelf *shelf, Invocation *invocation, const char *request, FieldGroup own,
                Error *error);

/* After Ctrl-C or SIGTERM, this ends the program by that signal, as its work is not whole. */
void shelf_close(Shelf *shelf);

/* A path that is empty passes. */
bool shelf_check_output(const Shelf *shelf, const char *path, FileKind kind, Error *error);

/* Takes over the answer, which for a bad file has only `file` and `error`. */
typedef void MatchHandler(json_t *answer, void *context);

/* Puts the client's request to each file, and takes over `keys`. One bad file does not stop the
 * others, and Ctrl-C keeps those that are done. */
bool shelf_ask_each(Shelf *shelf, json_t *keys, MatchHandler *handle, void *context, Error *error);

/* The answers to 'summary', or NULL if there is none. The client is then free for other requests.
 */
json_t *shelf_summaries(Shelf *shelf, Error *error);

bool shelf_is_interrupted(const Shelf *shelf);

/* Writes a report on the matches, unless the path is empty. After an interrupt the report would be
 * partial, so whatever is there stays. */
bool shelf_write(const Shelf *shelf, const char *path, const Buffer *content, Error *error);

/* Fails if any file could not be analysed. */
bool shelf_was_whole(const Shelf *shelf, Error *error);

#define SHELF_FIELDS(Options)                                                                      \
    {"no-cache", FIELD_BOOL, offsetof(Options, shelf.no_cache),                                    \
     .help = "neither use nor keep earlier analyses"},                                             \
    {                                                                                              \
        "overwrite", FIELD_BOOL, offsetof(Options, shelf.overwrite),                               \
            .help = "let the output replace any file"                                              \
    }

#define ABOUT_MATCH_FILES                                                                          \
    "\nFILE is a .mat, .txt, .sgf or .xg match, perhaps gzipped, or '-' for standard input.\n"     \
    "A FOLDER stands for every such file in it and below it."
