/* The match files that a command was given, with each folder replaced by the matches in it. */
#pragma once

#include "apps/support/client.h"

typedef struct {
    Client client;
    Watcher watcher;
    char output[MAX_FIELD_TEXT]; /* the file to write, or "" */
    char sgf[MAX_FIELD_TEXT];    /* likewise */
    bool no_cache, overwrite;
    Buffer paths;    /* of char * */
    json_t *reports; /* one page draws them all */
    int analysed, failures;
} MatchCollection;

/* What tells apart the commands that read many matches. */
typedef struct {
    const char *request, *follow_up; /* as client_open_both() takes them */
    const char *title;               /* of its own options in --help */
    const char *output_option, *output_help;
    FileKind output_kind;
    bool offers_sgf;
    bool (*work)(MatchCollection *collection, Error *error);
} MatchStudy;

/* Reads the command line and does the work. It fails if any file could not be analysed. After
 * Ctrl-C or SIGTERM it ends the program by that signal, as the work is not whole. */
bool study_matches(const MatchStudy *study, Invocation *invocation, Error *error);

/* Takes over the answer, which for a bad file has only `file` and `error`. */
typedef void MatchHandler(json_t *answer, void *context);

/* Puts the client's request to each file, and takes over `keys`. One bad file does not stop the
 * others, and Ctrl-C keeps those that are done. */
bool collection_ask_each(MatchCollection *collection, json_t *keys, MatchHandler *handle,
                         void *context, Error *error);

/* Summarises each file, and puts the follow-up request with `keys`, which it takes over, and with
 * the summaries as `matches`. The client is then free for other requests. */
json_t *collection_follow_up(MatchCollection *collection, json_t *keys, Error *error);

bool collection_is_interrupted(const MatchCollection *collection);

/* Writes the output file, if one was asked for. After an interrupt it would be partial, so whatever
 * is there stays. */
bool collection_write(const MatchCollection *collection, const Buffer *content, Error *error);

/* As print_answer(). If the answer has a report, that is kept for the output file. */
bool collection_show(MatchCollection *collection, json_t *answer);

#define ABOUT_MATCH_FILES                                                                          \
    "\nFILE is a .mat, .txt, .sgf or .xg match, perhaps gzipped, or '-' for standard input.\n"     \
    "A FOLDER stands for every such file in it and below it."
