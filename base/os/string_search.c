#include "base/os/string_search.h"

#include <string.h>
#include <strings.h>

const char *text_find(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (; strncasecmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return text;
}

const char *bytes_find(const char *bytes, size_t size, const char *part)
{
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= size; at++)
        if (memcmp(bytes + at, part, length) == 0)
            return bytes + at;
    return NULL;
}

char *text_cut(char **rest, const char *separators)
{
    char *field = *rest;
    char *end = field ? strpbrk(field, separators) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return field;
}
