#include "apps/shesh/study/collection.h"

#include "study/views/report.h"

static char **paths_of(const MatchCollection *collection)
{
    return (char **)collection->paths.data;
}

static int path_count(const MatchCollection *collection)
{
    return (int)(collection->paths.size / sizeof(char *));
}

static void add_path(MatchCollection *collection, const char *path)
{
    char *copy = strdup(path);
    collection->paths.exhausted |= !copy;
    buffer_write(&collection->paths, &copy, sizeof copy);
}

static bool may_be_match(const char *path)
{
    if (!has_ending(path, ".txt"))
        return is_named_as_match(path);
    FileKind kind = file_kind(path); /* a deck of cards, for one, is also a .txt */
    return kind == FILE_MATCH || kind == FILE_OTHER;
}

/* A folder that we may not open is added too, so that it is reported like any file that cannot be
 * read. */
static void add_if_match(const char *path, bool is_closed, void *collection)
{
    if (is_closed || may_be_match(path))
        add_path(collection, path);
}

static bool add_operand(MatchCollection *collection, const char *operand, Error *error)
{
    int before = path_count(collection);
    if (is_folder(operand))
        walk_folder(operand, add_if_match, collection);
    else
        add_path(collection, operand);
    return (!collection->paths.exhausted || out_of_memory(error)) &&
           (path_count(collection) > before ||
            bad_input(error, "%.300s has no .mat, .txt, .sgf or .xg matches", operand));
}

/* Any other match may be somebody's only copy, or hold their comments. */
static bool is_our_analysed_sgf(const char *path)
{
    FREED_BY(buffer_free) Buffer text = {0};
    return is_ordinary_file(path) && !is_stream(path) &&
           text_file_read(path, LARGEST_RECORD, &text, &(Error){0}) &&
           strstr(text.data, "]AP[shesh analyze:");
}

static bool check_sgf(const MatchCollection *collection, Output output, Error *error)
{
    if (path_count(collection) > 1)
        return bad_input(error, "--sgf writes one match, and %d files were given",
                         path_count(collection));
    if (strcmp(collection->sgf, collection->output) == 0)
        return bad_input(error, "--sgf and --html need a file each");
    output.path = collection->sgf;
    output.kind = FILE_MATCH;
    output.must_be_new = !is_our_analysed_sgf(output.path);
    return output_check(&output, error);
}

/* A slip in the options is named once, before any file is read. */
static bool check_options(const Request *prepared, const char *name, Error *error)
{
    const RequestKind *kind = name ? find_request_kind(name) : NULL;
    return !kind || !kind->check || kind->check(prepared, error);
}

static bool collection_open(MatchCollection *collection, const MatchStudy *study,
                            const Invocation *invocation, Error *error)
{
    if (!check_options(collection->client.prepared, study->request, error) ||
        !check_options(collection->client.follow_up, study->follow_up, error))
        return false;
    for (int i = 0; i < invocation->operand_count; i++)
        if (!add_operand(collection, invocation->operands[i], error))
            return false;
    shesh_error cause;
    shesh_engine_set(collection->client.engine, "cache",
                     collection->no_cache ? "" : cache_folder("shesh").text, &cause);
    Output output = {.path = collection->output,
                     .kind = study->output_kind,
                     .may_overwrite = collection->overwrite,
                     .input_count = path_count(collection),
                     .inputs = (const char *const *)paths_of(collection)};
    return succeeded(&cause, error) && (!*output.path || output_check(&output, error)) &&
           (!*collection->sgf || check_sgf(collection, output, error));
}

static void collection_close(MatchCollection *collection)
{
    if (collection_is_interrupted(collection)) {
        warn("interrupted after %d of the %d files", collection->analysed, path_count(collection));
        fflush(stdout);
        end_if_interrupted();
    }
    for (int i = 0; i < path_count(collection); i++)
        free(paths_of(collection)[i]);
    buffer_free(&collection->paths);
    json_decref(collection->reports);
    client_close(&collection->client);
}

static json_t *ask_about(MatchCollection *collection, const char *path, json_t *keys, Error *error)
{
    FREED_BY(buffer_free) Buffer file = {0};
    json_t *answer = NULL;
    set_text(keys, "file", path);
    if (file_read(path, LARGEST_RECORD, &file, error) &&
        !(answer = client_ask(&collection->client, json_copy(keys), buffer_reader(&file), error)))
        error_prefix(error, "%s", input_name(path));
    progress_clear(&collection->watcher.progress);
    return answer;
}

static bool has_numbered_turn(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        size_t digits = strspn(line, "0123456789");
        if (digits > 0 && line[digits] == ')')
            return true;
    }
    return false;
}

/* Whether a file that could not be analysed is only text that lies in a folder, such as notes or a
 * printed report. A damaged match would have a numbered turn, such as "12) ". */
static bool is_stray_text(const MatchCollection *collection, const char *path)
{
    const Invocation *invocation = collection->client.invocation;
    for (int i = 0; i < invocation->operand_count; i++)
        if (strcmp(invocation->operands[i], path) == 0)
            return false;
    if (!has_ending(path, ".txt"))
        return false;
    FREED_BY(buffer_free) Buffer text = {0};
    return text_file_read(path, LARGEST_RECORD, &text, &(Error){0}) &&
           !has_numbered_turn(text.data);
}

bool collection_ask_each(MatchCollection *collection, json_t *keys, MatchHandler *handle,
                         void *context, Error *error)
{
    Watcher *watcher = &collection->watcher;
    client_watch(&collection->client, watcher, "analysing");
    bool ok = true;
    watcher->parts = path_count(collection);
    for (; watcher->part < watcher->parts && !*watcher->interrupted; watcher->part++) {
        const char *path = paths_of(collection)[watcher->part];
        json_t *answer = ask_about(collection, path, keys, error);
        if (answer) {
            collection->analysed++;
            handle(answer, context);
        } else if (*watcher->interrupted) {
            break;
        } else if (watcher->parts > 1 && is_stray_text(collection, path)) {
            warn("passed over %s", error->message);
        } else if ((ok = watcher->parts > 1)) {
            fprintf(stderr, "shesh: %s\n", error->message);
            collection->failures++;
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

static bool check_any_read(const MatchCollection *collection, Error *error)
{
    return collection->analysed > 0 || bad_input(error, "no match was analysed");
}

json_t *collection_follow_up(MatchCollection *collection, json_t *keys, Error *error)
{
    Client *client = &collection->client;
    json_t *summaries = json_array();
    bool ok = collection_ask_each(collection, json_object(), keep_summary, summaries, error) &&
              check_any_read(collection, error);
    shesh_engine_watch(client->engine, NULL, NULL);
    json_object_set_new(keys, "matches", summaries);
    client->request = client->follow_up_name;
    if (ok)
        return client_ask(client, keys, (Reader){0}, error);
    json_decref(keys);
    return NULL;
}

bool collection_is_interrupted(const MatchCollection *collection)
{
    return collection->watcher.interrupted && *collection->watcher.interrupted;
}

bool collection_write(const MatchCollection *collection, const Buffer *content, Error *error)
{
    const char *path = collection->output;
    if (!*path || collection->analysed == 0)
        return true;
    if (collection_is_interrupted(collection))
        warn("%s was not written", path);
    return collection_is_interrupted(collection) || file_write(path, content, error);
}

bool collection_show(MatchCollection *collection, json_t *answer)
{
    json_array_append(collection->reports, json_object_get(answer, "report"));
    json_object_del(answer, "report");
    json_object_del(answer, "html");
    return print_answer(&collection->client, answer);
}

static bool write_reports(const MatchCollection *collection, Error *error)
{
    FREED_BY(buffer_free) Buffer page = {0};
    write_report_page(&page, collection->reports);
    return collection_write(collection, &page, error);
}

bool study_matches(const MatchStudy *study, Invocation *invocation, Error *error)
{
    const Field fields[] = {
        {study->output_option, FIELD_TEXT, offsetof(MatchCollection, output),
         .help = study->output_help},
        {"no-cache", FIELD_BOOL, offsetof(MatchCollection, no_cache),
         .help = "neither use nor keep earlier analyses"},
        {"overwrite", FIELD_BOOL, offsetof(MatchCollection, overwrite),
         .help = "let the output replace any file"},
        {study->offers_sgf ? "sgf" : NULL, FIELD_TEXT, offsetof(MatchCollection, sgf),
         .help = "FILE: also write one match with this analysis, for GNU Backgammon"},
        {0},
    };
    MatchCollection collection = {.reports = json_array()};
    FieldGroup own = {.title = study->title, .fields = fields, .record = &collection};
    bool ok =
        client_open_both(&collection.client, invocation, study->request, study->follow_up, own,
                         error) &&
        collection_open(&collection, study, invocation, error) && study->work(&collection, error) &&
        (study->output_kind != FILE_PAGE || write_reports(&collection, error)) &&
        (collection.failures == 0 || bad_input(error, "%d of the %d files could not be analysed",
                                               collection.failures, path_count(&collection))) &&
        check_any_read(&collection, error);
    collection_close(&collection);
    return ok;
}
