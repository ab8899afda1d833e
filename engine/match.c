#include "engine/match.h"

#include "base/text.h"

#include <stdio.h>

void match_set_name(Match *match, int seat, const char *name)
{
    snprintf(match->names[seat], MAX_NAME, "%s", name);
    text_make_printable(match->names[seat]);
}

Score match_score(const Match *match)
{
    const Game *last = match_last_game(match);
    return last ? game_score_after(last) : (Score){.length = match->length};
}

Game *match_add_game(Match *match, Score score, Error *error)
{
    Game game = game_begin(match->rules, score);
    buffer_write(&match->games, &game, sizeof game);
    if (!match->games.exhausted)
        return match_last_game(match);
    out_of_memory(error);
    return NULL;
}

void match_free(Match *match)
{
    for (int i = 0; i < match_game_count(match); i++)
        game_free(match_game(match, i));
    buffer_free(&match->games);
}
