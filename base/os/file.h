/* Reading files, and asking about them. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { LONGEST_PATH = 4096 };

/* Paths are UTF-8 on every system. */
typedef struct {
    char text[LONGEST_PATH];
} Path;

Path path_in(const char *folder, const char *name);
Path folder_of(const char *path);
const char *name_in_folder(const char *path);

/* Appends the file to `content`, unpacking gzip. The path "-" is standard input. */
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);

const char *input_name(const char *path); /* for messages */

/* The same in steps, for a reader that learns from the first bytes how many more to expect. */
typedef struct {
    const char *path;
    struct gzFile_s *stream;
    bool may_wait; /* as a pipe or a terminal does */
} Input;

bool input_open(Input *input, const char *path, Error *error);
void input_close(Input *input);

/* Appends `count` bytes, or as many as are left. */
bool input_read(Input *input, size_t count, Buffer *content, Error *error);

bool file_exists(const char *path);
bool is_read_only(const char *path); /* by its mode, which binds even the superuser here */
bool is_ordinary_file(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *first, const char *second);

void file_remove(const char *path);

/* Where a program keeps what its user has not named a place for. Empty if there is no home. */
Path state_folder(const char *program);

/* The same for what it could work out again. */
Path cache_folder(const char *program);

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, Error *error);
bool folder_make_private(const char *path, Error *error); /* for their owner alone */

/* Keeps other processes that ask the same from a file or folder, until it is unlocked or we end.
 * Returns false if another has it. */
typedef struct {
    intptr_t handle;
    bool is_held;
} Lock;

bool file_lock(const char *path, Lock *lock);
void file_wait_for_lock(const char *path, Lock *lock);
void file_unlock(Lock *lock);
