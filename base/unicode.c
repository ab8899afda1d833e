#include "base/unicode.h"

#include "base/file.h"
#include "base/text.h"

#include <iconv.h>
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
static const char *encoding_of(Reader bytes)
{
    const char *start = bytes.data;
    if (bytes.left >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1])))
        return "UTF-16LE";
    if (bytes.left >= 2 && (memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1])))
        return "UTF-16BE";
    return is_utf8(bytes) ? "UTF-8" : "WINDOWS-1252";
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

bool text_decode(Reader bytes, Buffer *text, Error *error)
{
    const char *encoding = encoding_of(bytes);
    if (strcmp(encoding, "UTF-8") == 0)
        buffer_write(text, bytes.data, bytes.left);
    else if (!convert(bytes, encoding, text, error))
        return false;
    return text->exhausted ? out_of_memory(error) : tidy(text, error);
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
