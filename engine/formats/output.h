/* The one rule for writing a file that a user has named: unless told to, it never replaces a file
 * of another kind, an input, or a read-only file. */
#pragma once

#include "base/os/replace.h"

typedef enum {
    FILE_MATCH,
    FILE_PAGE,
    FILE_NET,
    FILE_CHECKPOINT,
    FILE_ROLLOUT,
    FILE_ARRAY,
    FILE_JSON,
    FILE_OPTIONS,
    FILE_CARDS,
    FILE_OTHER,
    FILE_EMPTY,
} FileKind;

/* By the first bytes of an ordinary file. */
FileKind file_kind(const char *path);

typedef struct {
    const char *path;
    FileKind kind;
    bool may_overwrite; /* the user said so */
    bool must_be_new;   /* even a file of its own kind holds work that would be lost */
    int input_count;
    const char *const *inputs;
} Output;

/* Ask before the work starts. It also fails if the file could not be written. */
bool output_check(const Output *output, Error *error);

/* Both also allow a further .gz. A .txt may be anything, so it is not named as a match. */
bool has_ending(const char *name, const char *ending);
bool is_named_as_match(const char *name);
