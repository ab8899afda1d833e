#include "engine/formats/matches/rtf.h"

#include "base/unicode.h"

#include <ctype.h>
#include <stdint.h>

enum { DEEPEST_GROUP = 32, MOST_FONTS = 64 };

/* What a {group} inherits, and may change until it ends. */
typedef struct {
    bool is_hidden; /* it holds a table or a picture, and no text */
    int font;
    int stand_ins; /* characters after each \u, for readers without Unicode */
} Group;

typedef struct {
    const char *at, *end;
    Group groups[DEEPEST_GROUP]; /* any deeper ones share the last */
    int depth;
    int code_page, font_code_pages[MOST_FONTS]; /* a font with 0 has the document's */
    int stand_ins_left;

    /* A character may take several bytes, so those of one code page are converted together. */
    Buffer run;
    int run_code_page;
    Buffer *text;
    Error *error;
    bool ok;
} RtfReader;

static const struct {
    const char *word;
    int character;
} SYMBOLS[] = {
    {"par", '\n'},      {"line", '\n'},     {"row", '\n'},         {"tab", '\t'},
    {"cell", '\t'},     {"endash", 0x2013}, {"emdash", 0x2014},    {"lquote", 0x2018},
    {"rquote", 0x2019}, {"bullet", 0x2022}, {"ldblquote", 0x201c}, {"rdblquote", 0x201d},
};

static const char *const HIDDEN_GROUPS[] = {"fonttbl", "colortbl", "stylesheet", "info",
                                            "pict",    "object",   "fldinst"};

/* Windows's number for a font's script, and the code page that it stands for. */
static const int CHARSETS[][2] = {{0, 1252},   {128, 932},  {129, 949},  {134, 936},  {136, 950},
                                  {161, 1253}, {162, 1254}, {163, 1258}, {177, 1255}, {178, 1256},
                                  {186, 1257}, {204, 1251}, {238, 1250}};

static Group *group_of(RtfReader *reader)
{
    return &reader->groups[MIN(reader->depth, DEEPEST_GROUP - 1)];
}

static void end_run(RtfReader *reader)
{
    if (reader->ok && reader->run.size > 0)
        reader->ok = text_from_code_page(buffer_reader(&reader->run), reader->run_code_page,
                                         reader->text, reader->error);
    buffer_truncate(&reader->run, 0);
}

static void put(RtfReader *reader, int code_page, const uint8_t *bytes, size_t size)
{
    if (group_of(reader)->is_hidden)
        return;
    if (code_page != reader->run_code_page)
        end_run(reader);
    reader->run_code_page = code_page;
    buffer_write(&reader->run, bytes, size);
}

static void put_byte(RtfReader *reader, uint8_t byte)
{
    int of_font = reader->font_code_pages[group_of(reader)->font];
    if (reader->stand_ins_left > 0)
        reader->stand_ins_left--;
    else if (byte != 0)
        put(reader, of_font ? of_font : reader->code_page, &byte, 1);
}

static void put_unicode(RtfReader *reader, uint16_t unit)
{
    if (unit != 0)
        put(reader, CODE_PAGE_UTF16, (uint8_t[]){unit & 0xff, unit >> 8}, 2);
}

static void obey(RtfReader *reader, const char *word, int number)
{
    Group *group = group_of(reader);
    for (int i = 0; i < COUNT_OF(SYMBOLS); i++)
        if (strcmp(word, SYMBOLS[i].word) == 0)
            put_unicode(reader, SYMBOLS[i].character);
    for (int i = 0; i < COUNT_OF(HIDDEN_GROUPS); i++)
        group->is_hidden |= strcmp(word, HIDDEN_GROUPS[i]) == 0;
    for (int i = 0; i < COUNT_OF(CHARSETS); i++)
        if (strcmp(word, "fcharset") == 0 && number == CHARSETS[i][0])
            reader->font_code_pages[group->font] = CHARSETS[i][1];

    if (strcmp(word, "u") == 0) {
        put_unicode(reader, (uint16_t)number);
        reader->stand_ins_left = group->stand_ins;
    } else if (strcmp(word, "uc") == 0) {
        group->stand_ins = number;
    } else if (strcmp(word, "f") == 0) {
        group->font = CLAMP(number, 0, MOST_FONTS - 1);
    } else if (strcmp(word, "ansicpg") == 0) {
        reader->code_page = number;
    } else if (strcmp(word, "bin") == 0) {
        reader->at += CLAMP(number, 0, reader->end - reader->at);
    }
}

static int peek(const RtfReader *reader)
{
    return reader->at < reader->end ? (unsigned char)*reader->at : '\0';
}

static bool skip(RtfReader *reader, char wanted)
{
    bool is_there = peek(reader) == wanted;
    reader->at += is_there;
    return is_there;
}

/* Letters, perhaps a number, and perhaps a space that only ends them. */
static void read_word(RtfReader *reader)
{
    enum { LARGEST_NUMBER = 100000000 };
    char word[32] = "";
    for (size_t length = 0; isalpha(peek(reader)); reader->at++)
        if (length + 1 < sizeof word)
            word[length++] = *reader->at;
    int sign = skip(reader, '-') ? -1 : 1;
    int number = 0;
    for (; isdigit(peek(reader)); reader->at++)
        number = MIN(10 * number + peek(reader) - '0', LARGEST_NUMBER);
    skip(reader, ' ');
    obey(reader, word, sign * number);
}

static void read_hex_byte(RtfReader *reader)
{
    char digits[3] = "";
    for (int i = 0; i < 2 && isxdigit(peek(reader)); i++)
        digits[i] = *reader->at++;
    put_byte(reader, (uint8_t)strtol(digits, NULL, 16));
}

/* What follows a backslash. */
static void read_control(RtfReader *reader)
{
    int mark = peek(reader);
    if (isalpha(mark)) {
        read_word(reader);
        return;
    }
    reader->at += reader->at < reader->end;
    if (mark == '\'')
        read_hex_byte(reader);
    else if (mark == '*')
        group_of(reader)->is_hidden = true;
    else if (mark == '\\' || mark == '{' || mark == '}')
        put_byte(reader, mark);
    else if (mark == '~' || mark == '_')
        put_unicode(reader, mark == '~' ? ' ' : '-');
    else if (mark == '\r' || mark == '\n')
        put_unicode(reader, '\n');
}

bool rtf_to_text(Reader rtf, Buffer *text, Error *error)
{
    static const char START[] = "{\\rtf";
    if (rtf.left < strlen(START) || memcmp(rtf.data, START, strlen(START)) != 0)
        return text_decode((Reader){rtf.data, strnlen(rtf.data, rtf.left)}, text, error);

    RtfReader reader = {.at = rtf.data,
                        .end = rtf.data + rtf.left,
                        .groups = {{.stand_ins = 1}},
                        .text = text,
                        .error = error,
                        .ok = true};
    do {
        char next = *reader.at++;
        if (next == '{') {
            Group outer = *group_of(&reader);
            reader.depth++;
            *group_of(&reader) = outer;
        } else if (next == '}') {
            reader.depth--;
            reader.stand_ins_left = 0;
        } else if (next == '\\') {
            read_control(&reader);
        } else if (next != '\r' && next != '\n') {
            put_byte(&reader, next);
        }
    } while (reader.ok && reader.depth > 0 && reader.at < reader.end);
    end_run(&reader);
    bool ok = reader.ok && (!reader.run.exhausted || out_of_memory(error));
    buffer_free(&reader.run);
    return ok;
}
