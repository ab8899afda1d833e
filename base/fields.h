/* A struct's members as named text. One table of fields serves command-line flags, --help,
 * option files and the `name = value` headers of saved files. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { MAX_LIST = 6, MAX_FIELD_TEXT = 1024, MAX_TEXTS = 64 };

typedef struct {
    int count;
    int items[MAX_LIST];
} IntList;

/* It points into the texts that were parsed, which must outlive it. */
typedef struct {
    int count;
    const char *items[MAX_TEXTS];
} TextList;

enum { NO_WORD = -1 };

typedef struct {
    int word; /* its place in the field's `words`, or NO_WORD if a number was given */
    double real;
} WordOrReal;

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_INT64,
    FIELD_REAL,     /* double */
    FIELD_DURATION, /* double, in seconds */
    FIELD_WORD,     /* an enum, named by `words` */
    FIELD_LIST,     /* IntList */
    FIELD_TEXT,     /* char[MAX_FIELD_TEXT] */
    FIELD_TEXTS,    /* TextList; each value that is parsed joins it */
    FIELD_WORD_OR_REAL,
} FieldType;

/* A table ends with {0}. */
typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    const char *help;
    double low, high;
    const char *const *words;
    bool is_negatable; /* a switch that may already be on, and so also has --no-NAME */
    bool takes_all;    /* a count that may be "all", which stands for `high` */
} Field;

/* A table of fields, and the struct that holds their defaults and receives their values. */
typedef struct {
    const char *title;
    const Field *fields;
    void *record;
} FieldGroup;

const Field *field_find(const Field *fields, const char *name);
bool field_parse(const Field *field, const char *text, void *record, Error *error);
void field_print(const Field *field, const void *record, Buffer *out);
void field_copy(const Field *field, const void *from_record, void *to_record);
bool field_equals(const Field *field, const void *record, const void *other); /* byte for byte */

/* One `name = value` line for each field. Reading skips blank lines and # comments, and leaves
 * the fields that are not named as they were. */
void fields_write(const Field *fields, const void *record, Buffer *out);
bool fields_read(const Field *fields, const char *text, void *record, Error *error);

/* The same inside a binary file, where a zero byte ends the lines. */
void fields_pack(const Field *fields, const void *record, Buffer *out);
bool fields_unpack(const Field *fields, Reader *reader, void *record, Error *error);
