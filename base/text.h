/* Reading numbers and words from text that people typed. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Each reads all of `text`. An integer may be scaled by k or M: 50k. */
bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error);
bool parse_int(const char *text, int low, int high, int *value, Error *error);
bool parse_real(const char *text, double low, double high, double *value, Error *error);

/* "500ms", "90s", "10m", "1h30m", "2d", or a bare number of seconds. */
bool parse_duration(const char *text, double *seconds, Error *error);

/* The index of `text` in `words`, which ends with NULL. Letter case is ignored. */
bool parse_word(const char *text, const char *const *words, int *index, Error *error);

/* Cuts white space from both ends, in place. */
char *text_trim(char *text);

/* Splits in place, keeping empty fields. Counts every field but stores only `capacity`. */
int text_split(char *text, char separator, char **fields, int capacity);

/* Both ignore letter case. */
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Appends to the string in `text`, cutting what does not fit in `size`. */
void text_append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* The length of the well-formed UTF-8 character at `text`, or 0. */
int utf8_length(const char *text);

/* The character's code point. For broken UTF-8, it is the first byte. */
uint32_t utf8_code(const char *text);

/* Whether the first character may be shown on a terminal. Broken UTF-8 and control characters may
 * not, and nor may the marks that turn the direction of writing, such as U+202E. */
bool starts_printable(const char *text);

/* Drops the marks of direction, and replaces whatever else may not be shown with a question mark.
 */
void text_make_printable(char *text);

typedef struct {
    char text[4096];
} PrintableText;

PrintableText printable(const char *text); /* the same, as a copy */
