/* Text files as editors and web sites really save them. */
#pragma once

#include "base/buffer.h"

/* Appends the bytes as UTF-8 with \n line ends. They may be UTF-8, or UTF-16 of either order,
 * with or without a byte-order mark, or a Windows code page: 1252 (and so Latin-1), unless they
 * look like Hebrew, Japanese or another script. */
bool text_decode(Reader bytes, Buffer *text, Error *error);

/* file_read() and then text_decode(). On success the text is not NULL. */
bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error);

/* Passes on each line of a file, trimmed, but not blank ones or # comments. A failure names its
 * line. */
typedef bool LineHandler(const char *line, void *context, Error *error);
bool for_each_line(const char *path, size_t limit, LineHandler *handle, void *context,
                   Error *error);

/* Lines of standard input, decoded alike, each as soon as it has come. Input that is gzipped, or
 * has the byte-order mark of UTF-16, is read whole first. Starts as {0}. */
typedef struct {
    bool has_begun, is_whole, follows_return;
    Buffer whole;
    Reader rest; /* of the whole */
} LineReader;

typedef enum { LINE_READ, LINE_BAD, LINE_END } LineStatus;

/* Without its break. A bad line, such as one too long for `size`, is skipped to its end. */
LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error);
void line_reader_free(LineReader *reader);
