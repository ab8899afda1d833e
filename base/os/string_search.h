/* Searches that not every C library has. */
#pragma once

#include <stddef.h>

/* The first `part` in `text`, in either letter case, or NULL. This is GNU's strcasestr(). */
const char *text_find(const char *text, const char *part);

/* The first `part` among `size` bytes, or NULL. This is GNU's memmem(). */
const char *bytes_find(const char *bytes, size_t size, const char *part);

/* Cuts off and returns the text up to the first of the separators. `*rest` moves past it, and is
 * NULL after the last field. This is BSD's strsep(). */
char *text_cut(char **rest, const char *separators);
