#include "engine/formats/matches/position_file.h"

#include "base/gzip.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/jellyfish.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/position_text.h"

/* Dice that were rolled and not played belong to it. */
static bool position_of_match(const Match *match, Position *position, Error *error)
{
    const Game *game = match_last_game(match);
    const Action *only = game_length(game) == 1 ? game_action(game, 0) : NULL;
    bool is_a_question =
        only && (only->kind == ACTION_UNRECORDED || only->kind == ACTION_DOUBLE || game->is_set_up);
    if (match_game_count(match) > 1 || (game_length(game) > 0 && !is_a_question))
        return bad_input(error, "it is a match, not one position: 'shesh analyze' reads it");
    *position = only ? only->position : game->now;
    position->offer = only && only->kind == ACTION_DOUBLE ? OFFER_DOUBLE : OFFER_NONE;
    return true;
}

static char *past_comments(char *text)
{
    while (*(text = text_trim(text)) == '#' && strchr(text, '\n'))
        text = strchr(text, '\n');
    return text;
}

bool position_file_read(Reader bytes, const char *name, Position *position, Error *error)
{
    Buffer unpacked = {0};
    Buffer text = {0};
    Match match = {0};
    bool ok = gunzip(&bytes, LARGEST_MATCH_FILE, &unpacked, error) &&
              check_format_is_read(bytes, name, error);
    if (ok && is_jellyfish_position(bytes))
        ok = jellyfish_read(bytes, position, error);
    else if (ok && match_read(bytes, name, &match, &(Error){0}))
        ok = position_of_match(&match, position, error);
    else if (ok)
        ok = text_decode(bytes, &text, error) &&
             position_parse_with_dice(past_comments(text.data), position, error);
    match_free(&match);
    buffer_free(&unpacked);
    buffer_free(&text);
    return ok;
}
