#include "engine/formats/output.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "base/unicode.h"

#include <stdio.h>

enum { GLANCE = 16 << 10 };

static const struct {
    const char *name;
    const char *starts[3];
    const char *endings[2]; /* of a name; they decide for text that says nothing of itself */
} KINDS[] = {
    [FILE_MATCH] = {"a match", {"RGMH", "(;"}, {".mat", ".sgf"}},
    [FILE_PAGE] = {"a web page", {"<!doctype html", "<html"}, {".html", ".htm"}},
    [FILE_NET] = {"a net", {"SHESHNET"}},
    [FILE_CHECKPOINT] = {"a checkpoint", {"SHESHRUN"}},
    [FILE_ROLLOUT] = {"a rollout", {"SHESHROL"}},
    [FILE_ARRAY] = {"a NumPy array", {"\x93NUMPY"}},
    [FILE_JSON] = {"JSON", {"{\""}},
    [FILE_OPTIONS] = {"a run's options", {"# shesh-train"}},
    [FILE_CARDS] = {"a deck of cards", {"#separator:"}},
    [FILE_OTHER] = {"another kind of file"},
};

static FileKind kind_by_start(const char *start)
{
    for (int kind = 0; kind < FILE_OTHER; kind++)
        for (int i = 0; KINDS[kind].starts[i]; i++)
            if (text_starts_with(start, KINDS[kind].starts[i]))
                return kind;
    return FILE_OTHER;
}

static FileKind kind_by_name(const char *path)
{
    for (int kind = 0; kind < FILE_OTHER; kind++)
        for (int i = 0; i < COUNT_OF(KINDS[kind].endings) && KINDS[kind].endings[i]; i++)
            if (text_ends_with(path, KINDS[kind].endings[i]))
                return kind;
    return FILE_OTHER;
}

bool has_ending(const char *name, const char *ending)
{
    char packed[16];
    snprintf(packed, sizeof packed, "%s.gz", ending);
    return text_ends_with(name, ending) || text_ends_with(name, packed);
}

bool is_named_as_match(const char *name)
{
    return has_ending(name, ".mat") || has_ending(name, ".sgf") || has_ending(name, ".xg") ||
           has_ending(name, ".gam");
}

FileKind file_kind(const char *path)
{
    Input input;
    Error ignored;
    FREED_BY(buffer_free) Buffer start = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    if (!input_open(&input, path, &ignored))
        return FILE_OTHER;
    bool is_read = input_read(&input, GLANCE, &start, &ignored);
    input_close(&input);
    FileKind kind = is_read && start.size == 0 ? FILE_EMPTY : kind_by_start(buffer_text(&start));
    if (kind == FILE_OTHER && is_read && text_decode(buffer_reader(&start), &text, &ignored)) {
        kind = kind_by_start(text_trim(text.data));
        if (kind == FILE_OTHER)
            kind = text_find(text.data, "point match") ? FILE_MATCH : kind_by_name(path);
    }
    return kind;
}

static const char *why_spared(const Output *output)
{
    for (int i = 0; i < output->input_count; i++)
        if (is_same_file(output->path,
                         strcmp(output->inputs[i], "-") == 0 ? "/dev/stdin" : output->inputs[i]))
            return "an input";
    if (is_read_only(output->path))
        return "read-only";
    FileKind kind = file_kind(output->path);
    if (kind == FILE_EMPTY || (kind == output->kind && !output->must_be_new))
        return NULL;
    return KINDS[kind].name;
}

bool output_check(const Output *output, Error *error)
{
    const char *path = output->path;
    if (strcmp(path, "-") == 0)
        return bad_input(error, "'-' stands for standard input: give the name of a file to write");
    bool replaces = is_ordinary_file(path) && !is_stream(path);
    const char *reason = replaces && !output->may_overwrite ? why_spared(output) : NULL;
    if (reason)
        return bad_input(error,
                         "%.300s exists and is %s, and this would replace it: choose another name, "
                         "or give --overwrite",
                         path, reason);
    return file_probe(path, error);
}
