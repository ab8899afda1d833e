#include "records/match_file.h"

#include "base/file.h"
#include "base/unicode.h"
#include "records/mat.h"
#include "records/sgf.h"
#include "records/sgf_syntax.h"

#include <string.h>
#include <strings.h>

/* A title may come first, so look for a line that opens a tree. */
static bool is_sgf(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        if (sgf_begins_game(line))
            return true;
    }
    return false;
}

/* Files seldom say that beavers were allowed, but one that is played shows it. */
static void infer_beavers(Match *match)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int number = 0; number < match_game_count(match); number++) {
            Game *game = match_game(match, number);
            Action *actions = (Action *)game->actions.data;
            for (int i = 0; i < game_length(game); i++) {
                match->rules.beavers |= actions[i].kind == ACTION_BEAVER;
                actions[i].position.rules.beavers = match->rules.beavers;
            }
            game->now.rules.beavers = match->rules.beavers;
        }
    }
}

bool match_read(Reader bytes, Match *match, Error *error)
{
    Buffer text = {0};
    *match = (Match){0};
    bool ok =
        text_decode(bytes, &text, error) &&
        (is_sgf(text.data) ? sgf_read(text.data, match, error) : mat_read(text.data, match, error));
    buffer_free(&text);
    infer_beavers(match);
    return ok;
}

bool match_load(const char *path, Match *match, Error *error)
{
    Buffer bytes = {0};
    *match = (Match){0};
    bool ok = file_read(path, LARGEST_MATCH_FILE, &bytes, error) &&
              (match_read((Reader){bytes.data, bytes.size}, match, error) ||
               failed_in(error, "%s", strcmp(path, "-") == 0 ? "standard input" : path));
    buffer_free(&bytes);
    return ok;
}

bool match_save(const Match *match, const char *path, Error *error)
{
    const char *ending = strrchr(path, '.') ? strrchr(path, '.') : "";
    bool as_sgf = strcasecmp(ending, ".sgf") == 0;
    if (!as_sgf && strcasecmp(ending, ".mat") != 0 && strcasecmp(ending, ".txt") != 0)
        return bad_input(error, "%.200s must end in .mat, .txt or .sgf", path);
    Buffer text = {0};
    (as_sgf ? sgf_write : mat_write)(match, &text);
    return file_write_and_free(path, &text, error);
}
