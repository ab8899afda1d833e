#include "base/os/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static FileStatus status_from(const struct stat *found)
{
    return (FileStatus){.kind = S_ISREG(found->st_mode)   ? KIND_ORDINARY
                                : S_ISDIR(found->st_mode) ? KIND_FOLDER
                                                          : KIND_STREAM,
                        .size = (uint64_t)found->st_size,
                        .id = {found->st_dev, found->st_ino}};
}

bool status_of_path(const char *path, FileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = status_from(&found);
    return true;
}

bool status_of_descriptor(int descriptor, FileStatus *status)
{
    struct stat found;
    if (fstat(descriptor, &found) != 0)
        return false;
    *status = status_from(&found);
    return true;
}

bool is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

bool names_descriptor(const char *path)
{
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/self/fd/", strlen("/proc/self/fd/")) == 0;
}

Path follow_links(const char *path)
{
    enum { MOST_LINKS = 40 };
    Path target;
    snprintf(target.text, sizeof target.text, "%s", path);
    for (int links = 0; links < MOST_LINKS && !names_descriptor(target.text); links++) {
        Path next = {""};
        if (readlink(target.text, next.text, sizeof next.text - 1) < 0)
            break;
        target = next.text[0] == '/' ? next : path_in(folder_of(target.text).text, next.text);
    }
    return target;
}

bool real_path(const char *path, Path *real)
{
    return realpath(path, real->text);
}

bool list_folder(const char *path, Buffer *names)
{
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        buffer_write(names, entry->d_name, strlen(entry->d_name) + 1);
    closedir(listing);
    return true;
}

bool make_folder(const char *path, bool is_private)
{
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

int open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

int open_to_append(const char *path)
{
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

int open_new(const char *path, const char *model)
{
    struct stat old;
    bool exists = stat(model, &old) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor >= 0 && exists) {
        bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        fchmod(descriptor, old.st_mode & (keeps_group ? 07777 : 0707));
    }
    return descriptor;
}

bool flush_to_disk(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool move_file(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return false;
    int folder = open_to_read(folder_of(to).text);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

void file_remove(const char *path)
{
    unlink(path);
}

#ifdef __APPLE__
static const char STATE[] = "Library/Application Support", CACHE[] = "Library/Caches";
#else
static const char STATE[] = ".local/state", CACHE[] = ".cache";
#endif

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
    return users_folder("XDG_STATE_HOME", STATE, program);
}

Path cache_folder(const char *program)
{
    return users_folder("XDG_CACHE_HOME", CACHE, program);
}

/* A pipe is not locked: to open it would be to wait for a writer. */
static bool take_lock(const char *path, int how, Lock *lock)
{
    bool is_lockable = is_ordinary_file(path) || is_folder(path);
    int descriptor = is_lockable ? open_to_read(path) : -1;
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
        close((int)lock->handle);
    lock->is_held = false;
}
