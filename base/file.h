/* Whole files, in and out. */
#pragma once

#include "base/buffer.h"

/* Appends the file to `content`, unpacking gzip. The path "-" is standard input. */
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);

/* Atomic: whatever happens, `path` holds its old content or all of the new. */
bool file_write(const char *path, const Buffer *content, Error *error);

bool file_exists(const char *path);
bool is_same_file(const char *first, const char *second);

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, Error *error);
