#include "base/file.h"

#include "base/common.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

Path path_in(const char *folder, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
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

bool input_open(Input *input, const char *path, Error *error)
{
    *input = (Input){path, strcmp(path, "-") == 0 ? gzdopen(dup(STDIN_FILENO), "rb")
                                                  : gzopen(path, "rbe")};
    return input->stream || bad_input(error, "cannot read %s: %s", path, strerror(errno));
}

void input_close(Input *input)
{
    gzclose(input->stream);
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

/* On failure errno has the cause. */
static bool write_all(const char *path, const Buffer *content, bool to_disk)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool ok = fwrite(buffer_text(content), 1, content->size, file) == content->size &&
              fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
    int cause = errno;
    if (fclose(file) != 0)
        return false;
    errno = cause;
    return ok;
}

static bool replace(const char *path, const Buffer *content)
{
    char resolved[PATH_MAX];
    char temporary[PATH_MAX + 8];
    const char *target = realpath(path, resolved) ? resolved : path; /* keep symbolic links */
    snprintf(temporary, sizeof temporary, "%s.partial", target);
    if (write_all(temporary, content, true) && rename(temporary, target) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool file_write(const char *path, const Buffer *content, Error *error)
{
    if (content->exhausted)
        return out_of_memory(error);
    struct stat status;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode); /* a pipe or device */
    bool ok = is_special ? write_all(path, content, false) : replace(path, content);
    return ok || failed(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_write_and_free(const char *path, Buffer *content, Error *error)
{
    bool ok = file_write(path, content, error);
    buffer_free(content);
    return ok;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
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

bool folder_make(const char *path, Error *error)
{
    char parent[PATH_MAX];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof parent)
        return bad_input(error, "the folder's name is empty or too long");
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(parent, sizeof parent, "%.*s", (int)end, path);
        if (mkdir(parent, 0777) != 0 && errno != EEXIST)
            return failed(error, "cannot make the folder %s: %s", path, strerror(errno));
    }
    return is_folder(path) || bad_input(error, "%s is not a folder", path);
}
