/* Text files as editors and web sites really save them. */
#pragma once

#include "base/buffer.h"

/* Appends the bytes as UTF-8 with \n line ends. They may be UTF-8, or UTF-16 of either order,
 * with or without a byte-order mark, or a Windows code page: 1252 (and so Latin-1), unless they
 * look like Hebrew, Japanese or another script. */
bool text_decode(Reader bytes, Buffer *text, Error *error);

/* file_read() and then text_decode(). On success the text is not NULL. */
bool text_file_read(const char *path, size_t limit, Buffer *text, Error *error);
