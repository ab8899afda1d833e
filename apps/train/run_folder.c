#include "apps/train/run_folder.h"

#include "apps/train/report.h"
#include "base/unicode.h"
#include "train/checkpoint.h"

enum { LARGEST_METRICS = 64 << 20 };

bool holds_run(const char *folder)
{
    return file_exists(path_in(folder, CHECKPOINT_FILE).text) ||
           file_exists(path_in(folder, NET_FILE).text) ||
           file_exists(path_in(folder, METRICS_FILE).text);
}

bool run_folder_open(RunFolder *folder, const char *path, Error *error)
{
    *folder = (RunFolder){path, .metrics = json_array()};
    return folder_make(path, error) && (file_lock(path, &folder->lock) ||
                                        bad_input(error, "another trainer is running in %s", path));
}

void run_folder_close(RunFolder *folder)
{
    file_unlock(&folder->lock);
    json_decref(folder->metrics);
}

bool run_folder_recall(RunFolder *folder, const Trainer *trainer, Error *error)
{
    Path path = path_in(folder->path, METRICS_FILE);
    Buffer text = {0};
    bool ok = !file_exists(path.text) || text_file_read(path.text, LARGEST_METRICS, &text, error);
    for (char *rest = text.data; ok && rest;) {
        json_t *line = json_loads(strsep(&rest, "\n"), 0, NULL);
        if (json_is_object(line) &&
            json_integer_value(json_object_get(line, "games")) <= trainer->schedule.games)
            json_array_append(folder->metrics, line);
        json_decref(line);
    }
    buffer_free(&text);
    return ok;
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
        char *line = json_line(json_incref(json_array_get(folder->metrics, i)));
        buffer_print(&content, "%s\n", line ? line : "{}");
        free(line);
    }
    if (!file_write_and_free(path_in(folder->path, METRICS_FILE).text, &content, error))
        return false;

    buffer_print(&content, "# %s\n# shesh-train --options reads this file.\n",
                 trainer->model->notes.recipe);
    fields_write(RECIPE_FIELDS, &trainer->recipe, &content);
    if (!file_write_and_free(path_in(folder->path, OPTIONS_FILE).text, &content, error))
        return false;

    write_report(trainer, folder->metrics, &content);
    return file_write_and_free(path_in(folder->path, REPORT_FILE).text, &content, error);
}
