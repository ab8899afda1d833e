#include "base/os/replace.h"

#include "base/os/native.h"
#include "base/os/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PARTIAL_PREFIX ".shesh-partial-"

/* Our own standard output or error, if that is the file; otherwise -1. */
static int own_stream(const char *path)
{
    FileStatus named;
    FileStatus own;
    if (!status_of_path(path, &named))
        return -1;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (status_of_descriptor(stream, &own) && is_same_id(own.id, named.id))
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
              fflush(file) == 0 && (!to_disk || flush_to_disk(descriptor));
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
    return write_and_close(own >= 0 ? dup(own) : open_to_append(path), content, false);
}

/* A new file beside `target`, with its permissions and owner if it exists. */
static int open_partial(const char *target, Path *partial)
{
    FileStatus old;
    bool exists = status_of_path(target, &old);
    if (exists ? old.kind == KIND_FOLDER : errno != ENOENT) {
        errno = exists ? EISDIR : errno;
        return -1;
    }
    char name[64];
    snprintf(name, sizeof name, PARTIAL_PREFIX "%012" PRIx64, random_seed());
    *partial = path_in(folder_of(target).text, name);
    return open_new(partial->text, target);
}

static bool replace(const char *target, const Buffer *content)
{
    Path partial;
    int descriptor = open_partial(target, &partial);
    if (descriptor < 0)
        return false;
    if (write_and_close(descriptor, content, true) && move_file(partial.text, target))
        return true;
    int cause = errno;
    file_remove(partial.text);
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
    file_remove(partial.text);
    return true;
}

void remove_partial_files(const char *folder)
{
    Buffer names = {0};
    list_folder(folder, &names);
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
        if (strncmp(names.data + at, PARTIAL_PREFIX, strlen(PARTIAL_PREFIX)) == 0)
            file_remove(path_in(folder, names.data + at).text);
    buffer_free(&names);
}
