#include "apps/shesh/play/saved_match.h"

bool saved_match_claim(SavedMatch *saved, const char *path, bool is_resumed, bool overwrite,
                       Error *error)
{
    SavedMatch claimed = {0};
    snprintf(claimed.path.text, sizeof claimed.path.text, "%s", path);
    if (is_same_file(path, saved->path.text)) {
        saved->is_fallback = false;
        return true;
    }
    if (!output_check(&(Output){path, FILE_MATCH, overwrite, .must_be_new = !is_resumed}, error))
        return false;
    if (!file_lock(path, &claimed.lock)) {
        file_unlock(&claimed.lock);
        return bad_input(error, "another game is being played in %.300s", path);
    }
    if (saved->is_fallback) /* the match moves to the new file */
        file_remove(saved->path.text);
    saved_match_close(saved);
    *saved = claimed;
    return true;
}

static bool choose_fallback(SavedMatch *saved, Error *error)
{
    Path folder = state_folder("shesh");
    char name[64];
    snprintf(name, sizeof name, "%s-%06x.mat", local_time_text("%Y-%m-%d-%H%M").text,
             (unsigned)(random_seed() & 0xffffff));
    if (!folder.text[0])
        return failed(error, "there is no home folder to keep the match in: type 'save FILE'");
    if (!folder_make_private(folder.text, error))
        return false;
    *saved = (SavedMatch){path_in(folder.text, name), .is_fallback = true};
    return true;
}

static bool format_record(const char *path, const char *record, Buffer *out, Error *error)
{
    if (!text_ends_with(path, ".sgf")) {
        buffer_print(out, "%s", record);
        return true;
    }
    Client converter = {.request = "convert"};
    json_auto_t *answer = client_ask(
        &converter, json_pack("{ss ss}", "record", record, "format", "sgf"), (Reader){0}, error);
    buffer_print(out, "%s", text_in(answer, "record"));
    return answer;
}

bool saved_match_write(SavedMatch *saved, const json_t *game, Error *error)
{
    static char last_words[sizeof saved->path.text + 64];
    FREED_BY(buffer_free) Buffer record = {0};
    bool ok = (saved->path.text[0] || choose_fallback(saved, error)) &&
              format_record(saved->path.text, text_in(game, "record"), &record, error) &&
              file_write(saved->path.text, &record, error);
    if (!ok)
        return false;
    file_unlock(&saved->lock); /* that was on the file just replaced */
    file_lock(saved->path.text, &saved->lock);
    snprintf(last_words, sizeof last_words, "\nTo go on: shesh play --resume %s\n",
             shell_word(saved->path.text).text);
    exit_on_interrupt(last_words);
    return true;
}

void saved_match_close(SavedMatch *saved)
{
    file_unlock(&saved->lock);
}
