#include "base/text.h"

#include "base/common.h"
#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error)
{
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    int64_t scale = *end == 'k' ? 1000 : *end == 'M' ? 1000000 : 1;
    if (end == text || end[scale > 1] != '\0')
        return bad_input(error, "'%.40s' is not a whole number", text);
    if (errno || __builtin_mul_overflow(number, scale, &number) || number < low || number > high)
        return bad_input(error, "%.40s is not between %" PRId64 " and %" PRId64, text, low, high);
    *value = number;
    return true;
}

bool parse_int(const char *text, int low, int high, int *value, Error *error)
{
    int64_t number = 0;
    if (!parse_integer(text, low, high, &number, error))
        return false;
    *value = (int)number;
    return true;
}

bool parse_real(const char *text, double low, double high, double *value, Error *error)
{
    char *end = NULL;
    double number = read_real(text, &end);
    if (end == text || *end != '\0')
        return bad_input(error, "'%.40s' is not a number", text);
    if (!(number >= low && number <= high))
        return bad_input(error, "%.40s is not between %g and %g", text, low, high);
    *value = number;
    return true;
}

/* The seconds in the unit at `*text`, which moves past it; 0 for an unknown unit. */
static double read_time_unit(char **text)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ms", 0.001}, {"min", 60}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};

    for (int i = 0; i < COUNT_OF(units); i++) {
        if (text_starts_with(*text, units[i].name)) {
            *text += strlen(units[i].name);
            return units[i].seconds;
        }
    }
    return 0;
}

bool parse_duration(const char *text, double *seconds, Error *error)
{
    const double longest = 1e9;
    double total = 0;
    for (const char *at = text; *at;) {
        char *end = NULL;
        double amount = read_real(at, &end);
        bool is_number = end != at && amount >= 0;
        double unit = at == text && *end == '\0' ? 1 : read_time_unit(&end);
        if (!is_number || unit == 0)
            return bad_input(error, "'%.40s' is not a time such as 500ms, 90s, 10m or 2h", text);
        total += amount * unit;
        at = end;
    }
    if (!(total > 0 && total < longest))
        return bad_input(error, "the time '%.40s' must be above zero and under 30 years", text);
    *seconds = total;
    return true;
}

bool parse_word(const char *text, const char *const *words, int *index, Error *error)
{
    char choices[200] = "";
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *index = i;
            return true;
        }
        text_append(choices, sizeof choices, "%s%s", i ? ", " : "", words[i]);
    }
    return bad_input(error, "'%.40s' is not one of: %s", text, choices);
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

int text_split(char *text, char separator, char **fields, int capacity)
{
    int count = 0;
    for (char *field = text; field; count++) {
        if (count < capacity)
            fields[count] = field;
        field = strchr(field, separator);
        if (field)
            *field++ = '\0';
    }
    return count;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcasecmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

void text_append(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static uint32_t decode(const char *text, int length)
{
    uint32_t code = (unsigned char)text[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    return code;
}

int utf8_length(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return 0;

    int length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    for (int i = 1; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    uint32_t code = decode(text, length);
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

uint32_t utf8_code(const char *text)
{
    int length = utf8_length(text);
    return length > 1 ? decode(text, length) : (unsigned char)*text;
}

/* These are invisible, and change the order in which the text around them is shown. */
static bool is_direction_mark(uint32_t code)
{
    return code == 0x61c || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

bool starts_printable(const char *text)
{
    uint32_t code = utf8_code(text);
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    bool breaks_line = code == 0x2028 || code == 0x2029;
    return utf8_length(text) > 0 && !is_control && !breaks_line && !is_direction_mark(code);
}

void text_make_printable(char *text)
{
    char *out = text;
    for (int length; *text; text += length) {
        length = MAX(utf8_length(text), 1);
        if (starts_printable(text))
            out = (char *)memmove(out, text, length) + length;
        else if (!is_direction_mark(utf8_code(text)))
            *out++ = '?';
    }
    *out = '\0';
}

PrintableText printable(const char *text)
{
    PrintableText copy;
    snprintf(copy.text, sizeof copy.text, "%s", text);
    text_make_printable(copy.text);
    return copy;
}
