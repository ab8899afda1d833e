/* Whole files, in and out. */
#pragma once

#include "base/buffer.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

Path path_in(const char *folder, const char *name);

/* Appends the file to `content`, unpacking gzip. The path "-" is standard input. */
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);

/* The same in steps, for a reader that learns from the first bytes how many more to expect. */
typedef struct {
    const char *path;
    struct gzFile_s *stream;
} Input;

bool input_open(Input *input, const char *path, Error *error);
void input_close(Input *input);

/* Appends `count` bytes, or as many as are left. */
bool input_read(Input *input, size_t count, Buffer *content, Error *error);

/* Atomic: whatever happens, `path` holds its old content or all of the new. */
bool file_write(const char *path, const Buffer *content, Error *error);

/* The same, and then frees the content, whether or not it was written. */
bool file_write_and_free(const char *path, Buffer *content, Error *error);

bool file_exists(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *first, const char *second);

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, Error *error);
