#include "base/file.h"
#include "cli/shesh/commands.h"
#include "cli/support/console.h"
#include "cli/support/json.h"
#include "records/match_file.h"

static void warn_of_lost_plays(const Match *match)
{
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        int lost = 0;
        for (int i = 0; i < game_length(game); i++)
            lost += game_action(game, i)->is_board_lost && is_roll(game_action(game, i));
        if (lost > 0)
            warn("game %d cannot be followed to its end, so its last %d rolls are written without "
                 "plays",
                 number + 1, lost);
    }
}

static bool run(Invocation *invocation, Error *error)
{
    if (!read_arguments(invocation, &(OptionGroup){0}, error))
        return false;
    const char *in = invocation->operands[0];
    const char *out = invocation->operands[1];
    if (is_same_file(in, out))
        return bad_input(error, "IN and OUT are the same file");
    Match match;
    bool ok = match_load(in, &match, error) && match_save(&match, out, error);
    if (ok)
        warn_of_lost_plays(&match);
    if (ok && invocation->json)
        print_json(json_pack("{so si}", "file", json_text(out), "games", match_game_count(&match)));
    match_free(&match);
    return ok;
}

const Command CONVERT_COMMAND = {"convert",
                                 "IN OUT",
                                 "Rewrite a match file as .mat, .txt or .sgf, as OUT's name says.",
                                 "  shesh convert last-night.txt last-night.sgf\n",
                                 2,
                                 2,
                                 run};
