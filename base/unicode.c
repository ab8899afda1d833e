#include "base/unicode.h"

#include "base/gzip.h"
#include "base/os/file.h"
#include "base/text.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

static bool is_utf8(Reader bytes)
{
    for (size_t at = 0; at < bytes.left;) {
        char character[5] = "";
        memcpy(character, bytes.data + at, bytes.left - at < 4 ? bytes.left - at : 4);
        if (utf8_length(character) == 0)
            return false;
        at += utf8_length(character);
    }
    return true;
}

/* Our formats start with an ASCII character, which in UTF-16 has a zero byte beside it. */
static const char *wide_encoding_of(Reader bytes)
{
    const char *start = bytes.data;
    if (bytes.left >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1])))
        return "UTF-16LE";
    if (bytes.left >= 2 && (memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1])))
        return "UTF-16BE";
    return NULL;
}

/* Whatever cannot be converted becomes a question mark. */
static bool convert(Reader bytes, const char *encoding, Buffer *text, Error *error)
{
    size_t room = 3 * bytes.left;
    char *out = buffer_extend(text, room);
    if (!out)
        return out_of_memory(error);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return failed(error, "this system cannot convert text from %s", encoding);
    char *in = (char *)bytes.data;
    while (iconv(converter, &in, &bytes.left, &out, &room) == (size_t)-1 && room > 0) {
        size_t skipped = bytes.left > 1 && strncmp(encoding, "UTF-16", 6) == 0 ? 2 : 1;
        in += skipped;
        bytes.left -= skipped;
        *out++ = '?';
        room--;
    }
    iconv_close(converter);
    buffer_truncate(text, (size_t)(out - text->data));
    return true;
}

/* Also drops byte-order marks and DOS's end-of-file mark, and makes no-break spaces plain. */
static bool tidy(Buffer *text, Error *error)
{
    char *out = text->data;
    for (const char *in = text->data; in < text->data + text->size; in++) {
        if (*in == '\0' && in + 1 < text->data + text->size)
            return bad_input(error, "it is not a text file");
        if (*in == BYTE_ORDER_MARK[0] && text_starts_with(in, BYTE_ORDER_MARK)) {
            in += 2;
        } else if (in[0] == '\xc2' && in[1] == '\xa0') {
            *out++ = ' ';
            in++;
        } else if (*in == '\r') {
            if (in[1] != '\n' && in[1] != '\r')
                *out++ = '\n';
        } else if (*in != '\x1a' && *in != '\0') {
            *out++ = *in;
        }
    }
    buffer_truncate(text, (size_t)(out - text->data));
    return true;
}

static bool decode(Reader bytes, const char *wide_encoding, Buffer *text, Error *error)
{
    if (!wide_encoding && is_utf8(bytes))
        buffer_write(text, bytes.data, bytes.left);
    else if (!convert(bytes, wide_encoding ? wide_encoding : "WINDOWS-1252", text, error))
        return false;
    return text->exhausted ? out_of_memory(error) : tidy(text, error);
}

bool text_decode(Reader bytes, Buffer *text, Error *error)
{
    return decode(bytes, wide_encoding_of(bytes), text, error);
}

bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error)
{
    Buffer bytes = {0};
    bool ok = file_read(path, limit, &bytes, error) &&
              (text_decode((Reader){bytes.data, bytes.size}, text, error) ||
               failed_in(error, "%s", path));
    buffer_free(&bytes);
    return ok;
}

bool for_each_line(const char *path, size_t limit, LineHandler *handle, void *context, Error *error)
{
    Buffer content = {0};
    bool ok = text_file_read(path, limit, &content, error);
    char *rest = content.data;
    for (int number = 1; ok && rest; number++) {
        const char *line = text_trim(strsep(&rest, "\n"));
        ok = *line == '\0' || *line == '#' || handle(line, context, error) ||
             failed_in(error, "%s, line %d", path, number);
    }
    buffer_free(&content);
    return ok;
}

static int next_byte(LineReader *reader)
{
    if (reader->ahead.left == 0)
        return getchar_unlocked();
    reader->ahead.left--;
    return (unsigned char)*reader->ahead.data++;
}

static bool unpack_input(LineReader *reader, Error *error)
{
    enum { LARGEST_INPUT = 256 << 20 };
    Buffer packed = {0};
    for (int byte; packed.size <= LARGEST_INPUT && (byte = next_byte(reader)) != EOF;)
        buffer_write(&packed, &(char){(char)byte}, 1);
    Reader bytes = buffer_reader(&packed);
    bool ok = gunzip(&bytes, LARGEST_INPUT, &reader->unpacked, error);
    reader->ahead = ok ? bytes : (Reader){0};
    buffer_free(&packed);
    return ok;
}

/* A person's first line may be a bare Enter, so that must not wait for a second byte. */
static bool begin_lines(LineReader *reader, Error *error)
{
    size_t count = 0;
    for (int byte = 0; count < 2 && byte != '\n' && (byte = getchar_unlocked()) != EOF;)
        reader->start[count++] = (char)byte;
    reader->has_begun = true;
    reader->ahead = (Reader){reader->start, count};
    bool ok = !is_gzip(reader->ahead) || unpack_input(reader, error);
    reader->wide_encoding = wide_encoding_of(reader->ahead);
    return ok;
}

/* Returns the value of one byte, or two in UTF-16, which it stores as they came. */
static int next_unit(LineReader *reader, char unit[2])
{
    int first = next_byte(reader);
    int second = reader->wide_encoding ? next_byte(reader) : 0;
    unit[0] = (char)first;
    unit[1] = (char)second;
    if (first == EOF || second == EOF)
        return EOF;
    bool is_big_endian = reader->wide_encoding && strcmp(reader->wide_encoding, "UTF-16BE") == 0;
    return is_big_endian ? first << 8 | second : second << 8 | first;
}

LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error)
{
    if (!reader->has_begun && !begin_lines(reader, error))
        return LINE_BAD;
    char unit[2];
    int value = next_unit(reader, unit);
    if (value == '\n' && reader->follows_return)
        value = next_unit(reader, unit);
    if (value == EOF)
        return LINE_END;

    Buffer bytes = {0};
    Buffer text = {0};
    for (; value != EOF && value != '\n' && value != '\r'; value = next_unit(reader, unit))
        if (value != 0 && bytes.size <= 2 * size)
            buffer_write(&bytes, unit, reader->wide_encoding ? 2 : 1);
    reader->follows_return = value == '\r';
    bool ok = decode(buffer_reader(&bytes), reader->wide_encoding, &text, error) &&
              (text.size < size || bad_input(error, "the line is longer than %zu bytes", size - 1));
    snprintf(line, size, "%s", buffer_text(&text));
    buffer_free(&bytes);
    buffer_free(&text);
    return ok ? LINE_READ : LINE_BAD;
}

void line_reader_free(LineReader *reader)
{
    buffer_free(&reader->unpacked);
}
