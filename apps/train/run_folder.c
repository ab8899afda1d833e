#include "apps/train/run_folder.h"

#include "apps/train/report.h"
#include "base/json/writer.h"
#include "base/os/string_search.h"
#include "base/unicode.h"
#include "train/checkpoint.h"

enum { LARGEST_METRICS = 64 << 20, MOST_OVERLAID_RUNS = 8 };

bool holds_run(const char *folder)
{
    return file_exists(path_in(folder, CHECKPOINT_FILE).text) ||
           file_exists(path_in(folder, NET_FILE).text) ||
           file_exists(path_in(folder, METRICS_FILE).text);
}

/* Returns the run's list of metrics, which is empty. */
static json_t *add_run(RunFolder *folder, const char *name)
{
    json_t *run = json_pack("{so s[]}", "name", json_text(name), "metrics");
    json_array_append_new(folder->runs, run);
    return json_object_get(run, "metrics");
}

bool run_folder_open(RunFolder *folder, const char *path, Error *error)
{
    *folder = (RunFolder){.path = path, .runs = json_array()};
    folder->metrics = add_run(folder, path);
    if (!folder_make(path, error))
        return false;
    if (!file_lock(path, &folder->lock))
        return bad_input(error, "another trainer is running in %s", path);
    remove_partial_files(path);
    return true;
}

void run_folder_close(RunFolder *folder)
{
    file_unlock(&folder->lock);
    json_decref(folder->runs);
}

static bool read_metrics(const char *folder, int64_t most_games, json_t *metrics, Error *error)
{
    Path path = path_in(folder, METRICS_FILE);
    FREED_BY(buffer_free) Buffer text = {0};
    bool ok = !file_exists(path.text) || text_file_read(path.text, LARGEST_METRICS, &text, error);
    for (char *rest = text.data; ok && rest;) {
        json_auto_t *line = json_loads(text_cut(&rest, "\n"), 0, NULL);
        if (json_is_object(line) && number_in(line, "games") <= (double)most_games)
            json_array_append(metrics, line);
    }
    return ok;
}

bool run_folder_recall(RunFolder *folder, const Trainer *trainer, Error *error)
{
    return read_metrics(folder->path, trainer->schedule.games, folder->metrics, error);
}

bool run_folder_overlay(RunFolder *folder, const TextList *others, Error *error)
{
    if (others->count > MOST_OVERLAID_RUNS)
        return bad_input(error, "at most %d runs can be overlaid", MOST_OVERLAID_RUNS);
    for (int i = 0; i < others->count; i++) {
        const char *other = others->items[i];
        if (!file_exists(path_in(other, METRICS_FILE).text))
            return bad_input(error, "--overlay: %.200s is no run: it has no " METRICS_FILE, other);
        if (!read_metrics(other, INT64_MAX, add_run(folder, other), error))
            return false;
    }
    return true;
}

bool run_folder_save(const RunFolder *folder, const Trainer *trainer, Error *error)
{
    return checkpoint_save(trainer, path_in(folder->path, CHECKPOINT_FILE).text, error) &&
           model_save(trainer->model, path_in(folder->path, NET_FILE).text, error);
}

bool run_folder_describe(RunFolder *folder, const Trainer *trainer, json_t *metrics, Error *error)
{
    Buffer content = {0};
    if (metrics)
        json_array_append_new(folder->metrics, metrics);
    for (size_t i = 0; i < json_array_size(folder->metrics); i++) {
        write_json(&content, json_array_get(folder->metrics, i));
        buffer_print(&content, "\n");
    }
    if (!file_write_and_free(path_in(folder->path, METRICS_FILE).text, &content, error))
        return false;

    buffer_print(&content, "# %s\n# shesh-train --options reads this file.\n",
                 trainer->model->notes.recipe);
    fields_write(RECIPE_FIELDS, &trainer->recipe, &content);
    if (!file_write_and_free(path_in(folder->path, OPTIONS_FILE).text, &content, error))
        return false;

    write_report(trainer, folder->runs, &content);
    return file_write_and_free(path_in(folder->path, REPORT_FILE).text, &content, error);
}
