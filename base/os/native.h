/* What posix/ and windows/ each supply to the code in this folder that all systems share. Paths are
 * UTF-8, and errno has the cause of a failure. */
#pragma once

#include "base/os/file.h"

#include <stdint.h>

#ifdef _WIN32
#define SEPARATORS "\\/" /* between a path's names; we write the first */
#else
#define SEPARATORS "/"
#endif

typedef struct {
    uint64_t device, number;
} FileId;

typedef struct {
    enum { KIND_ORDINARY, KIND_FOLDER, KIND_STREAM } kind;
    uint64_t size;
    FileId id;
} FileStatus;

static inline bool is_same_id(FileId a, FileId b)
{
    return a.device == b.device && a.number == b.number;
}

/* Of what a link leads to. */
bool status_of_path(const char *path, FileStatus *status);
bool status_of_descriptor(int descriptor, FileStatus *status);

/* Where links lead, even if nothing is there yet. */
Path follow_links(const char *path);

/* The one full name of something that exists. */
bool real_path(const char *path, Path *real);

/* Whether it is a name such as /dev/fd/3. That is the file as it was opened, which a new one would
 * not replace. */
bool names_descriptor(const char *path);

/* Appends the folder's names, each with its zero byte, but none that the system marks as hidden. */
bool list_folder(const char *path, Buffer *names);
bool make_folder(const char *path, bool is_private);

/* Each returns a descriptor that other programs do not inherit, or -1. A new file takes the owner
 * and the permissions of `model`, if that exists. */
int open_to_read(const char *path);
int open_to_append(const char *path);
int open_new(const char *path, const char *model);

/* Both return once the change is on the disk. The move replaces `to` in one step. */
bool flush_to_disk(int descriptor);
bool move_file(const char *from, const char *to);

/* `is_last` says that no second interrupt can follow, as when the terminal has closed. */
typedef void InterruptHandler(bool is_last);

void handle_interrupts(InterruptHandler *handler);

/* Ends the program as the latest interrupt would have, had it not been handled. */
void die_of_interrupt(void);
