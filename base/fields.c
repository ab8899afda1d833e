#include "base/fields.h"

#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

const Field *field_find(const Field *fields, const char *name)
{
    for (; fields->name; fields++)
        if (strcmp(fields->name, name) == 0)
            return fields;
    return NULL;
}

static bool parse_bool(const char *text, bool *value, Error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int index = 0;
    if (!parse_word(text, words, &index, error))
        return false;
    *value = index % 2 == 1;
    return true;
}

static bool parse_text(const char *text, char *value, Error *error)
{
    if (strlen(text) >= MAX_FIELD_TEXT)
        return bad_input(error, "the text is longer than %d bytes", MAX_FIELD_TEXT - 1);
    snprintf(value, MAX_FIELD_TEXT, "%s", text);
    return true;
}

static bool parse_list(const Field *field, const char *text, IntList *list, Error *error)
{
    char copy[MAX_FIELD_TEXT];
    char *items[MAX_LIST];
    if (!parse_text(text, copy, error))
        return false;
    IntList read = {.count = text_split(copy, ',', items, MAX_LIST)};
    if (read.count > MAX_LIST)
        return bad_input(error, "the list has more than %d numbers", MAX_LIST);
    for (int i = 0; i < read.count; i++)
        if (!parse_int(text_trim(items[i]), (int)field->low, (int)field->high, &read.items[i],
                       error))
            return false;
    *list = read;
    return true;
}

static bool parse_count(const Field *field, const char *text, int *value, Error *error)
{
    if (field->takes_all && strcmp(text, "all") == 0) {
        *value = (int)field->high;
        return true;
    }
    return parse_int(text, (int)field->low, (int)field->high, value, error) ||
           (field->takes_all && failed_in(error, "it takes a number or 'all'"));
}

static bool parse_word_or_real(const Field *field, const char *text, WordOrReal *value,
                               Error *error)
{
    WordOrReal read = {.word = NO_WORD};
    if (!parse_real(text, field->low, field->high, &read.real, error) &&
        !parse_word(text, field->words, &read.word, error))
        return failed_in(error, "it takes a number from %g to %g, or a name", field->low,
                         field->high);
    *value = read;
    return true;
}

static bool add_text(const char *text, TextList *list, Error *error)
{
    if (list->count == MAX_TEXTS)
        return bad_input(error, "at most %d can be given", MAX_TEXTS);
    list->items[list->count++] = text;
    return true;
}

static int64_t nearest_int64(double value)
{
    return value >= (double)INT64_MAX ? INT64_MAX : (int64_t)value;
}

bool field_parse(const Field *field, const char *text, void *record, Error *error)
{
    void *value = (char *)record + field->offset;
    switch (field->type) {
    case FIELD_BOOL:
        return parse_bool(text, value, error);
    case FIELD_INT:
        return parse_count(field, text, value, error);
    case FIELD_INT64:
        return parse_integer(text, (int64_t)field->low, nearest_int64(field->high), value, error);
    case FIELD_REAL:
        return parse_real(text, field->low, field->high, value, error);
    case FIELD_DURATION:
        return parse_duration(text, value, error);
    case FIELD_WORD:
        return parse_word(text, field->words, value, error);
    case FIELD_LIST:
        return parse_list(field, text, value, error);
    case FIELD_TEXT:
        return parse_text(text, value, error);
    case FIELD_TEXTS:
        return add_text(text, value, error);
    case FIELD_WORD_OR_REAL:
        return parse_word_or_real(field, text, value, error);
    }
    return false;
}

void field_print(const Field *field, const void *record, Buffer *out)
{
    const void *value = (const char *)record + field->offset;
    const IntList *list = value;
    const WordOrReal *either = value;
    char line[MAX_FIELD_TEXT];
    switch (field->type) {
    case FIELD_BOOL:
        buffer_print(out, "%s", *(const bool *)value ? "yes" : "no");
        break;
    case FIELD_INT:
        buffer_print(out, "%d", *(const int *)value);
        break;
    case FIELD_INT64:
        buffer_print(out, "%" PRId64, *(const int64_t *)value);
        break;
    case FIELD_REAL:
    case FIELD_DURATION:
        buffer_print(out, "%s", real_text(*(const double *)value).text);
        break;
    case FIELD_WORD:
        buffer_print(out, "%s", field->words[*(const int *)value]);
        break;
    case FIELD_LIST:
        for (int i = 0; i < list->count; i++)
            buffer_print(out, "%s%d", i ? "," : "", list->items[i]);
        break;
    case FIELD_TEXT:
        snprintf(line, sizeof line, "%s", (const char *)value);
        text_make_printable(line); /* a line break would start another field */
        buffer_print(out, "%s", line);
        break;
    case FIELD_WORD_OR_REAL:
        buffer_print(out, "%s",
                     either->word == NO_WORD ? real_text(either->real).text
                                             : field->words[either->word]);
        break;
    case FIELD_TEXTS: /* these are options alone, with no default to show */
        break;
    }
}

static size_t size_of(const Field *field)
{
    static const size_t SIZES[] = {
        [FIELD_BOOL] = sizeof(bool),       [FIELD_INT] = sizeof(int),
        [FIELD_INT64] = sizeof(int64_t),   [FIELD_REAL] = sizeof(double),
        [FIELD_DURATION] = sizeof(double), [FIELD_WORD] = sizeof(int),
        [FIELD_LIST] = sizeof(IntList),    [FIELD_TEXT] = MAX_FIELD_TEXT,
        [FIELD_TEXTS] = sizeof(TextList),  [FIELD_WORD_OR_REAL] = sizeof(WordOrReal)};
    return SIZES[field->type];
}

void field_copy(const Field *field, const void *from_record, void *to_record)
{
    memcpy((char *)to_record + field->offset, (const char *)from_record + field->offset,
           size_of(field));
}

bool field_equals(const Field *field, const void *record, const void *other)
{
    return memcmp((const char *)record + field->offset, (const char *)other + field->offset,
                  size_of(field)) == 0;
}

void fields_write(const Field *fields, const void *record, Buffer *out)
{
    for (; fields->name; fields++) {
        buffer_print(out, "%s = ", fields->name);
        field_print(fields, record, out);
        buffer_print(out, "\n");
    }
}

static bool read_line(const Field *fields, char *line, void *record, Error *error)
{
    if (*line == '\0' || *line == '#')
        return true;
    char *equals = strchr(line, '=');
    if (!equals)
        return bad_input(error, "expected 'name = value', not '%.40s'", line);
    *equals = '\0';
    for (char *letter = line; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    const Field *field = field_find(fields, text_trim(line));
    if (!field)
        return bad_input(error, "unknown name '%.40s'", line);
    char *comment = field->type == FIELD_TEXT ? NULL : strchr(equals + 1, '#');
    if (comment)
        *comment = '\0';
    return field_parse(field, text_trim(equals + 1), record, error) ||
           failed_in(error, "%s", field->name);
}

bool fields_read(const Field *fields, const char *text, void *record, Error *error)
{
    for (int number = 1; *text; number++) {
        char line[2 * MAX_FIELD_TEXT];
        size_t length = strcspn(text, "\n");
        if (length >= sizeof line)
            return bad_input(error, "line %d is longer than %zu bytes", number, sizeof line - 1);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (!read_line(fields, text_trim(line), record, error))
            return failed_in(error, "line %d", number);
        text += length + (text[length] == '\n');
    }
    return true;
}

void fields_pack(const Field *fields, const void *record, Buffer *out)
{
    fields_write(fields, record, out);
    buffer_write(out, "", 1);
}

bool fields_unpack(const Field *fields, Reader *reader, void *record, Error *error)
{
    const char *text = reader_string(reader, error);
    return text && fields_read(fields, text, record, error);
}
