/* Text, a line at a time. */
#include "base/unicode.h"

#include "base/common.h"
#include "base/gzip.h"
#include "base/text.h"

#include <stdio.h>

enum { LARGEST_INPUT = 256 << 20 };

/* Cuts the first line off the text. */
static char *next_line(char **rest)
{
    char *line = *rest;
    *rest += strcspn(line, "\n");
    if (**rest)
        *(*rest)++ = '\0';
    return line;
}

bool for_each_line(const char *path, size_t limit, LineHandler *handle, void *context, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    bool ok = text_file_read(path, limit, &content, error);
    char *rest = content.data;
    for (int number = 1; ok && *rest; number++) {
        const char *line = text_trim(next_line(&rest));
        ok = *line == '\0' || *line == '#' || handle(line, context, error) ||
             failed_in(error, "%s, line %d", path, number);
    }
    return ok;
}

/* Decodes standard input up to the next line feed, less any zero bytes, which are UTF-16's without
 * its mark. Gzip and marked UTF-16 cannot be cut there, so they are read whole. (MinGW has no
 * getline(), and gzread() would wait for a full buffer.) */
static bool decode_more(LineReader *reader, Error *error)
{
    int byte = ungetc(getchar(), stdin);
    bool is_whole = !reader->text.data && (byte == 0x1f || byte == 0xfe || byte == 0xff);
    FREED_BY(buffer_free) Buffer input = {0};
    FREED_BY(buffer_free) Buffer unpacked = {0};
    do {
        byte = getchar();
        if (byte != EOF && (is_whole || byte != 0) && input.size <= LARGEST_INPUT)
            buffer_write(&input, &(char){(char)byte}, 1);
    } while (byte != EOF && (is_whole || byte != '\n'));

    Reader bytes = buffer_reader(&input);
    buffer_free(&reader->text);
    bool ok =
        (input.size <= LARGEST_INPUT ||
         bad_input(error, "the input is larger than the limit of %d MB", LARGEST_INPUT >> 20)) &&
        gunzip(&bytes, LARGEST_INPUT, &unpacked, error) && text_decode(bytes, &reader->text, error);
    reader->rest = ok ? reader->text.data : NULL;
    return ok;
}

LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error)
{
    if (!(reader->rest && *reader->rest) && !decode_more(reader, error))
        return LINE_BAD;
    if (!*reader->rest)
        return LINE_END;
    bool fits = (size_t)snprintf(line, size, "%s", next_line(&reader->rest)) < size ||
                bad_input(error, "the line is longer than %zu bytes", size - 1);
    return fits ? LINE_READ : LINE_BAD;
}

void line_reader_free(LineReader *reader)
{
    buffer_free(&reader->text);
}
