#include "base/unicode.h"

#include "base/common.h"
#include "base/gzip.h"
#include "base/os/file.h"
#include "base/text.h"

#include <iconv.h>
#include <stdio.h>
#include <uchardet.h>

/* The guesses of uchardet that we take, each with the code page that Windows has for that script.
 * It cannot tell the Latin code pages apart by a name or two: it takes François and Peña for
 * IBM852. */
static const char *const CODE_PAGES[][2] = {
    {"WINDOWS-1251", "WINDOWS-1251"}, /* Cyrillic */
    {"WINDOWS-1253", "WINDOWS-1253"}, /* Greek */
    {"ISO-8859-7", "WINDOWS-1253"},   /* Greek too */
    {"WINDOWS-1255", "WINDOWS-1255"}, /* Hebrew */
    {"WINDOWS-1256", "WINDOWS-1256"}, /* Arabic */
#ifdef __EMSCRIPTEN__
    {"SHIFT_JIS", "SHIFT_JIS"}, /* Japanese; this iconv has no other name for it */
#else
    {"SHIFT_JIS", "CP932"}, /* Japanese; glibc's SHIFT_JIS turns a backslash into a yen sign */
#endif
};

static const char *code_page_of(Reader bytes)
{
    const char *code_page = "WINDOWS-1252";
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, bytes.data, bytes.left);
    uchardet_data_end(detector);
    for (int i = 0; i < COUNT_OF(CODE_PAGES); i++)
        if (strcmp(uchardet_get_charset(detector), CODE_PAGES[i][0]) == 0)
            code_page = CODE_PAGES[i][1];
    uchardet_delete(detector);
    return code_page;
}

static bool is_utf8(Reader bytes)
{
    for (size_t at = 0; at < bytes.left;) {
        char character[5] = "";
        memcpy(character, bytes.data + at, MIN(bytes.left - at, 4));
        if (utf8_length(character) == 0)
            return false;
        at += utf8_length(character);
    }
    return true;
}

/* Our formats start with an ASCII character, which in UTF-16 has a zero byte beside it. */
static const char *encoding_of(Reader bytes)
{
    const char *start = bytes.data;
    if (bytes.left >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1])))
        return "UTF-16LE";
    if (bytes.left >= 2 && (memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1])))
        return "UTF-16BE";
    return is_utf8(bytes) ? "UTF-8" : code_page_of(bytes);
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
    iconv(converter, NULL, NULL, &out, &room); /* it may hold a last letter, to await an accent */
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

bool text_decode(Reader bytes, Buffer *text, Error *error)
{
    return convert(bytes, encoding_of(bytes), text, error) && tidy(text, error);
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

/* Gzip and UTF-16 cannot be cut into lines as they come, so such input is decoded whole. zlib's
 * gzread() would not do here: it waits for a full buffer, and a line must be answered at once. */
static bool decode_whole_input(Buffer *text, Error *error)
{
    enum { LARGEST_INPUT = 256 << 20 };
    Buffer input = {0};
    Buffer unpacked = {0};
    for (int byte; input.size <= LARGEST_INPUT && (byte = getchar_unlocked()) != EOF;)
        buffer_write(&input, &(char){(char)byte}, 1);
    Reader bytes = buffer_reader(&input);
    bool ok =
        (input.size <= LARGEST_INPUT ||
         bad_input(error, "the input is larger than the limit of %d MB", LARGEST_INPUT >> 20)) &&
        gunzip(&bytes, LARGEST_INPUT, &unpacked, error) && text_decode(bytes, text, error);
    buffer_free(&input);
    buffer_free(&unpacked);
    return ok;
}

static bool begin_lines(LineReader *reader, Error *error)
{
    int first = ungetc(getchar_unlocked(), stdin);
    reader->has_begun = true;
    reader->is_whole = first == 0x1f || first == 0xfe || first == 0xff; /* gzip, or UTF-16's mark */
    if (reader->is_whole && !decode_whole_input(&reader->whole, error))
        return false;
    reader->rest = buffer_reader(&reader->whole);
    return true;
}

/* Zero bytes are skipped, so that UTF-16 without a mark reads as the ASCII that it holds. */
static int next_byte(LineReader *reader)
{
    if (!reader->is_whole) {
        int byte = 0;
        while (byte == 0)
            byte = getchar_unlocked();
        return byte;
    }
    if (reader->rest.left == 0)
        return EOF;
    reader->rest.left--;
    return (unsigned char)*reader->rest.data++;
}

LineStatus read_line(LineReader *reader, char *line, size_t size, Error *error)
{
    if (!reader->has_begun && !begin_lines(reader, error))
        return LINE_BAD;
    int byte = next_byte(reader);
    if (byte == '\n' && reader->follows_return)
        byte = next_byte(reader);
    if (byte == EOF)
        return LINE_END;

    Buffer bytes = {0};
    Buffer text = {0};
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = next_byte(reader))
        if (bytes.size <= 2 * size)
            buffer_write(&bytes, &(char){(char)byte}, 1);
    reader->follows_return = byte == '\r';
    bool ok = text_decode(buffer_reader(&bytes), &text, error) &&
              (text.size < size || bad_input(error, "the line is longer than %zu bytes", size - 1));
    snprintf(line, size, "%s", buffer_text(&text));
    buffer_free(&bytes);
    buffer_free(&text);
    return ok ? LINE_READ : LINE_BAD;
}

void line_reader_free(LineReader *reader)
{
    buffer_free(&reader->whole);
}
