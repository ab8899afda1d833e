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

/* Replaces control characters and broken UTF-8 with question marks. */
void text_make_printable(char *text);
