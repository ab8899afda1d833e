/* The match files that a command was given, with each folder replaced by the matches in it. */
#pragma once

#include "apps/support/client.h"

typedef struct {
    Client client;
    Watcher watcher;
    bool no_cache, overwrite;
    Buffer paths; /* of char * */
    int analysed, failures;
} MatchCollection;

/* Reads the command line, as client_open_both() does. Close it even on failure. */
bool collection_open(MatchCollection *collection, Invocation *invocation, const char *request,
                     const char *follow_up, FieldGroup own, Error *error);

/* After Ctrl-C or SIGTERM, this ends the program by that signal, as its work is not whole. */
void collection_close(MatchCollection *collection);

/* A path that is empty passes. */
bool collection_check_output(const MatchCollection *collection, const char *path, FileKind kind,
                             Error *error);

/* Takes over the answer, which for a bad file has only `file` and `error`. */
typedef void MatchHandler(json_t *answer, void *context);

/* Puts the client's request to each file, and takes over `keys`. One bad file does not stop the
 * others, and Ctrl-C keeps those that are done. */
bool collection_ask_each(MatchCollection *collection, json_t *keys, MatchHandler *handle,
                         void *context, Error *error);

/* The answers to 'summary', or NULL if there is none. The client is then free for other requests.
 */
json_t *collection_summaries(MatchCollection *collection, Error *error);

bool collection_is_interrupted(const MatchCollection *collection);

/* Writes a report on the matches, unless the path is empty. After an interrupt the report would be
 * partial, so whatever is there stays. */
bool collection_write(const MatchCollection *collection, const char *path, const Buffer *content,
                      Error *error);

/* Moves an answer's report, if it has one, to the list. One page then draws the whole list. */
void take_report(json_t *answer, json_t *reports);
bool collection_write_reports(const MatchCollection *collection, const char *path, json_t *reports,
                              Error *error);

/* Fails if any file could not be analysed. */
bool collection_check_all_read(const MatchCollection *collection, Error *error);

#define COLLECTION_FIELDS(Options)                                                                 \
    {"no-cache", FIELD_BOOL, offsetof(Options, collection.no_cache),                               \
     .help = "neither use nor keep earlier analyses"},                                             \
    {                                                                                              \
        "overwrite", FIELD_BOOL, offsetof(Options, collection.overwrite),                          \
            .help = "let the output replace any file"                                              \
    }

#define ABOUT_MATCH_FILES                                                                          \
    "\nFILE is a .mat, .txt, .sgf or .xg match, perhaps gzipped, or '-' for standard input.\n"     \
    "A FOLDER stands for every such file in it and below it."
