/* Bytes that grow as they are written, and a cursor that reads them back. */
#pragma once

#include "base/common.h"
#include "base/error.h"

#include <stddef.h>

/* Starts as {0}. A failed allocation is remembered, so a writer checks once, at the end.
 * Once written to, the data is always followed by a zero byte. */
typedef struct {
    char *data;
    size_t size, capacity;
    bool exhausted;
} Buffer;

/* Adds `size` bytes for the caller to fill; NULL without memory. */
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_write(Buffer *buffer, const void *data, size_t size);
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_truncate(Buffer *buffer, size_t size);
const char *buffer_text(const Buffer *buffer); /* never NULL */
void buffer_free(Buffer *buffer);

typedef struct {
    const char *data;
    size_t left;
} Reader;

static inline Reader buffer_reader(const Buffer *buffer)
{
    return (Reader){buffer_text(buffer), buffer->size};
}

bool reader_read(Reader *reader, void *data, size_t size, Error *error);

/* The string up to the next zero byte, or NULL. */
const char *reader_string(Reader *reader, Error *error);
