/* Text files as editors and web sites really save them. */
#pragma once

#include "base/buffer.h"

/* Appends the bytes as UTF-8 with \n line ends. They may be UTF-8, or UTF-16 of either order,
 * with or without a byte-order mark, or a Windows code page: 1252 (and so Latin-1), unless they
 * look like Hebrew, Japanese or another script. */
bool text_decode(Reader bytes, Buffer *text, Error *error);

enum { CODE_PAGE_UTF16 = 1200 };

/* Appends the bytes as UTF-8. The code page has Windows's number; an unknown one is read as 1252.
 */
bool text_from_code_page(Reader bytes, int code_page, Buffer *text, Error *error);

/* file_read() and then text_decode(). On success the text is not NULL. */
bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error);

/* Passes on each line of a file, trimmed, but not blank ones or # comments. A failure names its
 * line. */
typedef bool LineHandler(const char *line, void *context, Error *error);
bool for_each_line(const char *path, size_t limit, LineHandler *handle, void *context,
                   Error *error);

/* Lines of standard input, each as soon as its line feed has come. Starts as {0}. */
typedef struct {
    Buffer text; /* the input that was decoded last */
    char *rest;  /* the part of it that has not been handed out */
} LineReader;

typedef enum { LINE_READ, LINE_BAD, LINE_END } LineStatus;

/* Copies the next line without its break. A line too long for `size` is bad, and is skipped. */
LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error);
void line_reader_free(LineReader *reader);
