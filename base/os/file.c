#include "base/os/file.h"

#include "base/common.h"
#include "base/os/native.h"
#include "base/os/system.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

const char *name_in_folder(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1]))
        name--;
    return name;
}

Path folder_of(const char *path)
{
    Path folder = {"."};
    int length = (int)(name_in_folder(path) - path);
    if (length > 0)
        snprintf(folder.text, sizeof folder.text, "%.*s", length, path);
    return folder;
}

Path path_in(const char *folder, const char *name)
{
    Path path;
    bool has_separator = *folder && !*name_in_folder(folder);
    snprintf(path.text, sizeof path.text, "%s%.*s%s", folder, !has_separator, SEPARATORS, name);
    return path;
}

/* 0 unless it is an ordinary file. */
static uint64_t size_on_disk(const char *path)
{
    FileStatus status;
    bool is_ordinary =
        strcmp(path, "-") != 0 && status_of_path(path, &status) && status.kind == KIND_ORDINARY;
    return is_ordinary ? status.size : 0;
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
    input->stream = gzdopen(is_standard ? dup(STDIN_FILENO) : open_to_read(path), "rb");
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
    return status_of_path(path, &(FileStatus){0});
}

bool is_ordinary_file(const char *path)
{
    FileStatus status;
    return status_of_path(path, &status) && status.kind == KIND_ORDINARY;
}

bool is_folder(const char *path)
{
    FileStatus status;
    return status_of_path(path, &status) && status.kind == KIND_FOLDER;
}

bool is_same_file(const char *first, const char *second)
{
    FileStatus a;
    FileStatus b;
    return status_of_path(first, &a) && status_of_path(second, &b) && is_same_id(a.id, b.id);
}

/* Parents are made only once they are missed, so a drive or a server is never mistaken for one. */
static bool make_with_parents(const char *path, bool is_private)
{
    if (make_folder(path, is_private) || errno == EEXIST)
        return true;
    int length = (int)(name_in_folder(path) - path) - 1;
    if (errno != ENOENT || length <= 0)
        return false;
    char *parent = strdup(path);
    if (parent)
        parent[length] = '\0';
    bool has_parent = parent && make_with_parents(parent, is_private);
    free(parent);
    return has_parent && (make_folder(path, is_private) || errno == EEXIST);
}

static bool make_folders(const char *path, bool is_private, Error *error)
{
    if (!*path || strlen(path) >= LONGEST_PATH)
        return bad_input(error, "the folder's name is empty or too long");
    if (!is_folder(path) && !make_with_parents(path, is_private))
        return failed(error, "cannot make the folder %s: %s", path, strerror(errno));
    return is_folder(path) || bad_input(error, "%s is not a folder", path);
}

bool folder_make(const char *path, Error *error)
{
    return make_folders(path, false, error);
}

bool folder_make_private(const char *path, Error *error)
{
    return make_folders(path, true, error);
}
