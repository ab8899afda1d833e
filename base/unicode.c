#include "base/unicode.h"

#include "base/common.h"
#include "base/os/file.h"
#include "base/text.h"

#include <iconv.h>
#include <stdio.h>
#include <uchardet.h>

#ifdef __EMSCRIPTEN__
#define JAPANESE "SHIFT_JIS" /* this iconv has no other name for it */
#else
#define JAPANESE "CP932" /* glibc's SHIFT_JIS turns a backslash into a yen sign */
#endif

/* The guesses of uchardet that we take, each with the code page that Windows has for that script.
 * It cannot tell the Latin code pages apart by a name or two: it takes François and Peña for
 * IBM852. */
static const char *const CODE_PAGES[][2] = {
    {"WINDOWS-1251", "WINDOWS-1251"}, /* Cyrillic */
    {"WINDOWS-1253", "WINDOWS-1253"}, /* Greek */
    {"ISO-8859-7", "WINDOWS-1253"},   /* Greek too */
    {"WINDOWS-1255", "WINDOWS-1255"}, /* Hebrew */
    {"WINDOWS-1256", "WINDOWS-1256"}, /* Arabic */
    {"SHIFT_JIS", JAPANESE},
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

/* Our formats start with an ASCII character, which in UTF-16 has a zero byte beside it. */
static const char *unicode_form_of(Reader bytes)
{
    const char *start = bytes.data;
    if (bytes.left >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1])))
        return "UTF-16LE";
    if (bytes.left >= 2 && (memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1])))
        return "UTF-16BE";
    return "UTF-8";
}

/* Bytes that are not UTF-8 after all are converted again from a code page. In any other encoding,
 * what cannot be converted becomes a question mark. */
static bool convert(Reader source, const char *encoding, Buffer *text, Error *error)
{
    Reader bytes = source;
    size_t start = text->size;
    size_t room = 3 * bytes.left;
    char *out = buffer_extend(text, room);
    if (!out)
        return out_of_memory(error);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return failed(error, "this system cannot convert text from %s", encoding);
    char *in = (char *)bytes.data;
    while (iconv(converter, &in, &bytes.left, &out, &room) == (size_t)-1 && room > 0) {
        if (strcmp(encoding, "UTF-8") == 0) {
            iconv_close(converter);
            buffer_truncate(text, start);
            return convert(source, code_page_of(source), text, error);
        }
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
    return convert(bytes, unicode_form_of(bytes), text, error) && tidy(text, error);
}

bool text_from_code_page(Reader bytes, int code_page, Buffer *text, Error *error)
{
    static const struct {
        int number;
        const char *name;
    } NAMES[] = {{CODE_PAGE_UTF16, "UTF-16LE"},
                 {932, JAPANESE},
                 {936, "GBK"},
                 {949, "CP949"},
                 {950, "BIG5"}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (code_page == NAMES[i].number)
            return convert(bytes, NAMES[i].name, text, error);
    char name[32];
    snprintf(name, sizeof name, "WINDOWS-%d",
             code_page >= 1250 && code_page <= 1258 ? code_page : 1252);
    return convert(bytes, name, text, error);
}

bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error)
{
    FREED_BY(buffer_free) Buffer bytes = {0};
    return file_read(path, limit, &bytes, error) &&
           (text_decode((Reader){bytes.data, bytes.size}, text, error) ||
            failed_in(error, "%s", path));
}
