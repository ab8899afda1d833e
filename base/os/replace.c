#include "base/os/replace.h"

#include "base/os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL_PREFIX ".shesh-partial-"

static Path folder_of(const char *path)
{
    Path folder = {"."};
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)(slash - path) + 1, path);
    return folder;
}

/* What such a name links to is the file as it was opened, which a new one would not replace. */
static bool names_descriptor(const char *path)
{
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/self/fd/", strlen("/proc/self/fd/")) == 0;
}

/* Unlike realpath(), this also finds a target that does not exist yet. */
static Path follow_links(const char *path)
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

/* Our own standard output or error, if that is the file; otherwise -1. */
static int own_stream(const char *path)
{
    struct stat named;
    struct stat own;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO && stat(path, &named) == 0; stream++)
        if (fstat(stream, &own) == 0 && own.st_dev == named.st_dev && own.st_ino == named.st_ino)
            return stream;
    return -1;
}

bool is_stream(const char *path)
{
    return names_descriptor(follow_links(path).text) || own_stream(path) >= 0 ||
           (file_exists(path) && !is_ordinary_file(path) && !is_folder(path));
}

/* In these, errno has the cause of a failure. */
static bool write_and_close(int descriptor, const Buffer *content, bool to_disk)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool ok = fwrite(buffer_text(content), 1, content->size, file) == content->size &&
              fflush(file) == 0 && (!to_disk || fsync(descriptor) == 0);
    int cause = errno;
    if (fclose(file) != 0)
        return false;
    errno = cause;
    return ok;
}

static bool append(const char *path, const Buffer *content)
{
    int own = own_stream(path);
    if (own >= 0)
        fflush(NULL); /* what has been printed comes first */
    return write_and_close(own >= 0 ? dup(own) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC),
                           content, false);
}

/* A new file beside `target`, with its mode and owner if it exists. */
static int open_partial(const char *target, Path *partial)
{
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists ? S_ISDIR(old.st_mode) : errno != ENOENT) {
        errno = exists ? EISDIR : errno;
        return -1;
    }
    snprintf(partial->text, sizeof partial->text, "%s/" PARTIAL_PREFIX "%012" PRIx64,
             folder_of(target).text, random_seed());
    int descriptor =
        open(partial->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor >= 0 && exists) {
        bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        fchmod(descriptor, old.st_mode & (keeps_group ? 07777 : 0707));
    }
    return descriptor;
}

static void sync_folder_of(const char *path)
{
    int folder = open(folder_of(path).text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool replace(const char *target, const Buffer *content)
{
    Path partial;
    int descriptor = open_partial(target, &partial);
    if (descriptor < 0)
        return false;
    if (write_and_close(descriptor, content, true) && rename(partial.text, target) == 0) {
        sync_folder_of(target);
        return true;
    }
    int cause = errno;
    unlink(partial.text);
    errno = cause;
    return false;
}

bool file_write(const char *path, const Buffer *content, Error *error)
{
    if (content->exhausted)
        return out_of_memory(error);
    bool ok = is_stream(path) ? append(path, content) : replace(follow_links(path).text, content);
    return ok || failed(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_write_and_free(const char *path, Buffer *content, Error *error)
{
    bool ok = file_write(path, content, error);
    buffer_free(content);
    return ok;
}

bool file_probe(const char *path, Error *error)
{
    Path partial;
    if (is_stream(path))
        return true;
    int descriptor = open_partial(follow_links(path).text, &partial);
    if (descriptor < 0)
        return failed(error, "cannot write %s: %s", path, strerror(errno));
    close(descriptor);
    unlink(partial.text);
    return true;
}

void remove_partial_files(const char *folder)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strncmp(entry->d_name, PARTIAL_PREFIX, strlen(PARTIAL_PREFIX)) == 0)
            unlink(path_in(folder, entry->d_name).text);
    if (listing)
        closedir(listing);
}
