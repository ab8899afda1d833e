/* Jansson's writer goes through printf for each number and each container, which takes about as
 * long as judging the plays that an answer lists. So the usual values are written below, to the
 * same bytes, and only the others are left to it. */
#include "base/json/writer.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static void write_text(Buffer *out, const char *text)
{
    buffer_write(out, text, strlen(text));
}

static int write_piece(const char *piece, size_t size, void *out)
{
    buffer_write(out, piece, size);
    return 0;
}

static void write_by_jansson(Buffer *out, const json_t *value)
{
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(12);
    out->exhausted |= json_dump_callback(value, write_piece, out, flags) != 0;
}

/* Writes `units` / 10^`places`, with no zeros at the end but for one after the point. */
static void write_decimal(Buffer *out, bool is_negative, uint64_t units, int places)
{
    for (; places > 1 && units % 10 == 0; places--)
        units /= 10;
    char text[24];
    char *end = text + sizeof text;
    char *first = end;
    for (int digits = 1; units > 0 || digits <= places + 1; digits++, units /= 10) {
        *--first = (char)('0' + units % 10);
        if (digits == places)
            *--first = '.';
    }
    if (is_negative)
        *--first = '-';
    buffer_write(out, first, end - first);
}

static void write_integer(Buffer *out, json_int_t number)
{
    write_decimal(out, number < 0, number < 0 ? -(uint64_t)number : (uint64_t)number, 0);
}

/* Most reals come from json_rounded(), and need no exponent. */
static void write_real(Buffer *out, const json_t *value)
{
    double real = json_real_value(value);
    double size = fabs(real);
    bool needs_no_exponent = size == 0 || (size >= 1e-4 && size < 1e6);
    uint64_t millionths = needs_no_exponent ? (uint64_t)llround(size * 1e6) : 0;
    if ((double)millionths / 1e6 == size)
        write_decimal(out, signbit(real), millionths, 6);
    else
        write_by_jansson(out, value);
}

static bool needs_no_escape(char letter)
{
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

static void write_string(Buffer *out, const char *text, size_t length)
{
    size_t plain = 0;
    while (plain < length && needs_no_escape(text[plain]))
        plain++;
    if (plain < length) {
        json_auto_t *string = json_stringn_nocheck(text, length);
        write_by_jansson(out, string);
        return;
    }
    char *quoted = buffer_extend(out, length + 2);
    if (quoted) {
        quoted[0] = quoted[length + 1] = '"';
        memcpy(quoted + 1, text, length);
    }
}

static void write_list(Buffer *out, const json_t *list)
{
    write_text(out, "[");
    for (size_t i = 0, count = json_array_size(list); i < count; i++) {
        if (i > 0)
            write_text(out, ", ");
        write_json(out, json_array_get(list, i));
    }
    write_text(out, "]");
}

static void write_object(Buffer *out, json_t *object)
{
    write_text(out, "{");
    void *first = json_object_iter(object);
    for (void *member = first; member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        if (member != first)
            write_text(out, ", ");
        write_string(out, key, strlen(key));
        write_text(out, ": ");
        write_json(out, json_object_iter_value(member));
    }
    write_text(out, "}");
}

void write_json(Buffer *out, json_t *value)
{
    if (json_is_real(value))
        write_real(out, value);
    else if (json_is_integer(value))
        write_integer(out, json_integer_value(value));
    else if (json_is_string(value))
        write_string(out, json_string_value(value), json_string_length(value));
    else if (json_is_boolean(value))
        write_text(out, json_is_true(value) ? "true" : "false");
    else if (json_is_array(value))
        write_list(out, value);
    else if (json_is_object(value))
        write_object(out, value);
    else
        write_by_jansson(out, value);
}

char *json_line(json_t *value)
{
    Buffer line = {0};
    write_json(&line, value);
    json_decref(value);
    if (line.exhausted)
        buffer_free(&line);
    return line.data;
}
