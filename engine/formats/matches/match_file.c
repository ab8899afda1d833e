#include "engine/formats/matches/match_file.h"

#include "base/gzip.h"
#include "base/unicode.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/sgf.h"
#include "engine/formats/matches/sgf_syntax.h"

#include <string.h>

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
    Buffer unpacked = {0};
    Buffer text = {0};
    *match = (Match){0};
    bool ok =
        gunzip(&bytes, LARGEST_MATCH_FILE, &unpacked, error) && text_decode(bytes, &text, error) &&
        (is_sgf(text.data) ? sgf_read(text.data, match, error) : mat_read(text.data, match, error));
    buffer_free(&unpacked);
    buffer_free(&text);
    infer_beavers(match);
    return ok;
}
