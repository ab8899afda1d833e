#include "base/os/file.h"

#include "base/common.h"
#include "base/os/system.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

Path path_in(const char *folder, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, text_ends_with(folder, "/") ? "%s%s" : "%s/%s", folder,
             name);
    return path;
}

/* 0 unless it is an ordinary file. */
static size_t size_on_disk(const char *path)
{
    struct stat status;
    bool is_ordinary =
        strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return is_ordinary ? (size_t)status.st_size : 0;
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool input_open(Input *input, const char *path, Error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *input =
        (Input){path, .may_wait = is_standard || (file_exists(path) && !is_ordinary_file(path))};
    if (input->may_wait)
        begin_waiting();
    input->stream = is_standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!input->stream && input->may_wait)
        end_waiting();
    return input->stream || bad_input(error, "cannot read %s: %s", path, strerror(errno));
}

void input_close(Input *input)
{
    gzclose(input->stream);
    if (input->may_wait)
        end_waiting();
}

bool input_read(Input *input, size_t count, Buffer *content, Error *error)
{
    enum { CHUNK = 1 << 16 };
    for (int got = CHUNK; got == CHUNK && count > 0; count -= (size_t)got) {
        size_t before = content->size;
        char *space = buffer_extend(content, MIN(count, CHUNK));
        if (!space)
            return out_of_memory(error);
        got = gzread(input->stream, space, (unsigned)MIN(count, CHUNK));
        got = MAX(got, 0);
        buffer_truncate(content, before + (size_t)got);
    }
    int status = Z_OK;
    gzerror(input->stream, &status);
    return status == Z_OK ||
           bad_input(error, "cannot read %s: %s", input->path,
                     status == Z_ERRNO ? strerror(errno) : "the gzip data is damaged or cut short");
}

bool file_read(const char *path, size_t limit, Buffer *content, Error *error)
{
    Input input;
    if (!input_open(&input, path, error))
        return false;
    bool is_too_large = size_on_disk(path) > limit;
    bool ok = is_too_large || input_read(&input, limit + 1, content, error);
    input_close(&input);
    if (ok && (is_too_large || content->size > limit))
        return bad_input(error, "cannot read %s: it is larger than the limit of %zu MB", path,
                         limit >> 20);
    return ok;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

bool is_ordinary_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void file_remove(const char *path)
{
    unlink(path);
}

static Path users_folder(const char *variable, const char *within_home, const char *program)
{
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen && *chosen == '/') /* the XDG rules say to ignore a relative path */
        return path_in(chosen, program);
    return home && *home ? path_in(path_in(home, within_home).text, program) : (Path){""};
}

Path state_folder(const char *program)
{
    return users_folder("XDG_STATE_HOME", ".local/state", program);
}

Path cache_folder(const char *program)
{
    return users_folder("XDG_CACHE_HOME", ".cache", program);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool make_folders(const char *path, mode_t mode, Error *error)
{
    char parent[PATH_MAX];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof parent)
        return bad_input(error, "the folder's name is empty or too long");
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(parent, sizeof parent, "%.*s", (int)end, path);
        if (mkdir(parent, mode) != 0 && errno != EEXIST)
            return failed(error, "cannot make the folder %s: %s", path, strerror(errno));
    }
    return is_folder(path) || bad_input(error, "%s is not a folder", path);
}

bool folder_make(const char *path, Error *error)
{
    return make_folders(path, 0777, error);
}

bool folder_make_private(const char *path, Error *error)
{
    return make_folders(path, 0700, error);
}

/* A pipe is not locked: to open it would be to wait for a writer. */
static bool take_lock(const char *path, int how, Lock *lock)
{
    bool is_lockable = is_ordinary_file(path) || is_folder(path);
    int descriptor = is_lockable ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    *lock = (Lock){descriptor, descriptor >= 0};
    return descriptor < 0 || flock(descriptor, how) == 0 || errno != EWOULDBLOCK;
}

bool file_lock(const char *path, Lock *lock)
{
    return take_lock(path, LOCK_EX | LOCK_NB, lock);
}

void file_wait_for_lock(const char *path, Lock *lock)
{
    take_lock(path, LOCK_EX, lock);
}

void file_unlock(Lock *lock)
{
    if (lock->is_held)
        close(lock->descriptor);
    lock->is_held = false;
}
