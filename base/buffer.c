#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

enum { LEAST_GROWTH = 256 };

char *buffer_extend(Buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size + 1;
    if (!buffer->exhausted && needed > buffer->capacity) {
        size_t capacity = MAX(needed, buffer->capacity + buffer->capacity / 2 + LEAST_GROWTH);
        char *data = realloc(buffer->data, capacity);
        buffer->exhausted = !data;
        if (data) {
            buffer->data = data;
            buffer->capacity = capacity;
        }
    }
    if (buffer->exhausted)
        return NULL;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void buffer_write(Buffer *buffer, const void *data, size_t size)
{
    char *space = buffer_extend(buffer, size);
    if (space && size > 0)
        memcpy(space, data, size);
}

/* Most texts are short, and are formatted only once. */
void buffer_print(Buffer *buffer, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length < sizeof text) {
        buffer_write(buffer, text, length);
        return;
    }

    char *space = buffer_extend(buffer, length);
    if (!space)
        return;
    va_start(arguments, format);
    vsnprintf(space, length + 1, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

static bool ends_early(Error *error)
{
    return bad_input(error, "the data ends too early");
}

bool reader_read(Reader *reader, void *data, size_t size, Error *error)
{
    if (size > reader->left)
        return ends_early(error);
    memcpy(data, reader->data, size);
    reader->data += size;
    reader->left -= size;
    return true;
}

const char *reader_string(Reader *reader, Error *error)
{
    const char *string = reader->data;
    size_t size = strnlen(string, reader->left) + 1;
    if (size > reader->left)
        return null_because(ends_early(error));
    reader->data += size;
    reader->left -= size;
    return string;
}
