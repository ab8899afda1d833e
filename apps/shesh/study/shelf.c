#include "apps/shesh/study/shelf.h"

#include <regex.h>

static char **paths_of(const Shelf *shelf)
{
    return (char **)shelf->paths.data;
}

static int size_of(const Shelf *shelf)
{
    return (int)(shelf->paths.size / sizeof(char *));
}

static void add_path(Shelf *shelf, const char *path)
{
    char *copy = strdup(path);
    shelf->paths.exhausted |= !copy;
    buffer_write(&shelf->paths, &copy, sizeof copy);
}

static bool has_ending(const char *path, const char *ending)
{
    char packed[16];
    snprintf(packed, sizeof packed, "%s.gz", ending);
    return text_ends_with(path, ending) || text_ends_with(path, packed);
}

static bool may_be_match(const char *path)
{
    static const char *const ENDINGS[] = {".mat", ".sgf", ".xg", ".gam"};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (has_ending(path, ENDINGS[i]))
            return true;
    if (!has_ending(path, ".txt"))
        return false;
    FileKind kind = file_kind(path); /* a deck of cards, for one, is also a .txt */
    return kind == FILE_MATCH || kind == FILE_OTHER;
}

/* What is closed to us is added too, so that it is reported like any file that cannot be read. */
static void add_if_match(const char *path, bool is_closed, void *shelf)
{
    if (is_closed || may_be_match(path))
        add_path(shelf, path);
}

static bool add_operand(Shelf *shelf, const char *operand, Error *error)
{
    int before = size_of(shelf);
    if (is_folder(operand))
        walk_folder(operand, add_if_match, shelf);
    else
        add_path(shelf, operand);
    return (!shelf->paths.exhausted || out_of_memory(error)) &&
           (size_of(shelf) > before ||
            bad_input(error, "%.300s has no .mat, .txt, .sgf or .xg matches", operand));
}

bool shelf_open(Shelf *shelf, Invocation *invocation, const char *request, FieldGroup own,
                Error *error)
{
    if (!client_open(&shelf->client, invocation, request, own, error))
        return false;
    for (int i = 0; i < invocation->operand_count; i++)
        if (!add_operand(shelf, invocation->operands[i], error))
            return false;
    shesh_error cause;
    shesh_engine_set(shelf->client.engine, "cache",
                     shelf->no_cache ? "" : cache_folder("shesh").text, &cause);
    return succeeded(&cause, error);
}

void shelf_close(Shelf *shelf)
{
    if (shelf_is_interrupted(shelf)) {
        warn("interrupted after %d of the %d files", shelf->read, size_of(shelf));
        fflush(stdout);
        end_if_interrupted();
    }
    for (int i = 0; i < size_of(shelf); i++)
        free(paths_of(shelf)[i]);
    buffer_free(&shelf->paths);
    client_close(&shelf->client);
}

bool shelf_check_output(const Shelf *shelf, const char *path, FileKind kind, Error *error)
{
    Output output = {path, kind, shelf->overwrite, .input_count = size_of(shelf),
                     .inputs = (const char *const *)paths_of(shelf)};
    return !*path || output_check(&output, error);
}

static json_t *ask_about(Shelf *shelf, const char *path, json_t *keys, Error *error)
{
    Buffer file = {0};
    json_t *answer = NULL;
    set_text(keys, "file", path);
    if (file_read(path, LARGEST_RECORD, &file, error) &&
        !(answer = client_ask(&shelf->client, json_copy(keys), buffer_reader(&file), error)))
        error_prefix(error, "%s", input_name(path));
    progress_clear(&shelf->watcher.progress);
    buffer_free(&file);
    return answer;
}

/* Whether a file that could not be analysed is only text that lies in a folder, such as notes or a
 * printed report. A damaged match would have a numbered turn, such as "12) ". */
static bool is_stray_text(const Shelf *shelf, const char *path)
{
    const Invocation *invocation = shelf->client.invocation;
    for (int i = 0; i < invocation->operand_count; i++)
        if (strcmp(invocation->operands[i], path) == 0)
            return false;
    regex_t turn;
    if (!has_ending(path, ".txt") ||
        regcomp(&turn, "^[ \t]*[0-9]+[)]", REG_EXTENDED | REG_NEWLINE) != 0)
        return false;
    Buffer text = {0};
    bool is_stray = text_file_read(path, LARGEST_RECORD, &text, &(Error){0}) &&
                    regexec(&turn, text.data, 0, NULL, 0) == REG_NOMATCH;
    regfree(&turn);
    buffer_free(&text);
    return is_stray;
}

bool shelf_ask_each(Shelf *shelf, json_t *keys, MatchHandler *handle, void *context, Error *error)
{
    Watcher *watcher = &shelf->watcher;
    client_watch(&shelf->client, watcher, "analysing");
    bool ok = true;
    watcher->parts = size_of(shelf);
    for (; watcher->part < watcher->parts && !*watcher->interrupted; watcher->part++) {
        const char *path = paths_of(shelf)[watcher->part];
        json_t *answer = ask_about(shelf, path, keys, error);
        if (answer) {
            shelf->read++;
            handle(answer, context);
        } else if (*watcher->interrupted) {
            break;
        } else if (watcher->parts > 1 && is_stray_text(shelf, path)) {
            warn("passed over %s", error->message);
        } else if ((ok = watcher->parts > 1)) {
            fprintf(stderr, "shesh: %s\n", error->message);
            shelf->failures++;
            handle(
                json_pack("{so so}", "file", json_text(path), "error", json_text(error->message)),
                context);
        }
    }
    json_decref(keys);
    return ok;
}

static void keep_summary(json_t *answer, void *summaries)
{
    if (!json_object_get(answer, "error"))
        json_array_append(summaries, answer);
    json_decref(answer);
}

json_t *shelf_summaries(Shelf *shelf, Error *error)
{
    json_t *summaries = json_array();
    bool ok = shelf_ask_each(shelf, json_object(), keep_summary, summaries, error) &&
              (shelf->read > 0 || bad_input(error, "no match was analysed"));
    shesh_engine_watch(shelf->client.engine, NULL, NULL);
    if (!ok)
        json_decref(summaries);
    return ok ? summaries : NULL;
}

bool shelf_is_interrupted(const Shelf *shelf)
{
    return shelf->watcher.interrupted && *shelf->watcher.interrupted;
}

bool shelf_write(const Shelf *shelf, const char *path, const Buffer *content, Error *error)
{
    if (!*path || shelf->read == 0)
        return true;
    if (shelf_is_interrupted(shelf))
        warn("%s was not written", path);
    return shelf_is_interrupted(shelf) || file_write(path, content, error);
}

bool shelf_was_whole(const Shelf *shelf, Error *error)
{
    if (shelf->failures > 0)
        return bad_input(error, "%d of the %d files could not be analysed", shelf->failures,
                         size_of(shelf));
    return shelf->read > 0 || bad_input(error, "no match was analysed");
}
