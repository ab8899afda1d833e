/* Text files as editors and web sites really save them. */
#pragma once

#include "base/buffer.h"

/* Appends the bytes as UTF-8 with \n line ends. They may be UTF-8, UTF-16 of either order, or
 * Windows-1252 (and so Latin-1), with or without a byte-order mark. */
bool text_decode(Reader bytes, Buffer *text, Error *error);

/* file_read() and then text_decode(). On success the text is not NULL. */
bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error);

/* Passes on each line of a file, trimmed, but not blank ones or # comments. A failure names its
 * line. */
typedef bool LineHandler(const char *line, void *context, Error *error);
bool for_each_line(const char *path, size_t limit, LineHandler *handle, void *context,
                   Error *error);

/* Lines of standard input, decoded alike, each as soon as it has come. It may be gzipped, and is
 * then read whole first. Starts as {0}. */
typedef struct {
    bool has_begun, follows_return;
    const char *wide_encoding; /* or NULL */
    Buffer unpacked;
    Reader ahead; /* bytes that were read early */
    char start[2];
} LineReader;

typedef enum { LINE_READ, LINE_BAD, LINE_END } LineStatus;

/* Without its break. A bad line, such as one too long for `size`, is skipped to its end. */
LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error);
void line_reader_free(LineReader *reader);
