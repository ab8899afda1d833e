#include "engine/formats/matches/position_file.h"

#include "base/common.h"
#include "base/gzip.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/jellyfish.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/matches/xg.h"
#include "engine/formats/output.h"
#include "engine/formats/position_text.h"

/* Whether the record ends with its first turn, and asks about that turn. XG saves a position with
 * what was chosen in it. */
static bool is_one_question(const Game *game, bool is_xg)
{
    int length = game_length(game);
    if (length == 0)
        return true;
    ActionKind first = game_action(game, 0)->kind;
    bool is_one_turn = game_rolls(game) == is_roll(game_action(game, length - 1));
    return is_one_turn &&
           (is_xg || game->is_set_up || first == ACTION_UNRECORDED || first == ACTION_DOUBLE);
}

/* The turn's dice belong to the position, and without them so does its double. */
static bool position_of_match(const Match *match, bool is_xg, Position *position, Error *error)
{
    const Game *game = match_last_game(match);
    if (match_game_count(match) > 1 || !is_one_question(game, is_xg))
        return bad_input(error, "it is a match, not one position: 'shesh analyze' reads it");
    bool has_dice = game_rolls(game) > 0;
    *position = *game_position_after(game, has_dice ? game_length(game) - 2 : -1);
    position->offer = !has_dice && game_length(game) > 0 ? OFFER_DOUBLE : OFFER_NONE;
    position->seat ^= is_xg; /* its player 1 is at the bottom, as in the XGID that XG shows */
    return true;
}

static char *past_comments(char *text)
{
    while (*(text = text_trim(text)) == '#' && strchr(text, '\n'))
        text = strchr(text, '\n');
    return text;
}

static bool read_text(Reader bytes, Position *position, Error *error)
{
    FREED_BY(buffer_free) Buffer text = {0};
    return text_decode(bytes, &text, error) &&
           position_parse_with_dice(past_comments(text.data), position, error);
}

/* A failure is told in the words of the reader that the file is meant for. */
static bool read_unpacked(Reader bytes, const char *name, Position *position, Error *error)
{
    if (is_jellyfish_position(bytes))
        return jellyfish_read(bytes, position, error);
    FREED_BY(match_free) Match match;
    Error as_match;
    if (match_read(bytes, name, &match, &as_match))
        return position_of_match(&match, is_xg_file(bytes), position, error);
    bool is_match = looks_like_match(bytes);
    if (!is_match && read_text(bytes, position, error))
        return true;
    if (is_match || is_named_as_match(name) || text_ends_with(name, ".xgp"))
        *error = as_match;
    return false;
}

bool position_file_read(Reader bytes, const char *name, Position *position, Error *error)
{
    FREED_BY(buffer_free) Buffer unpacked = {0};
    return gunzip(&bytes, LARGEST_MATCH_FILE, &unpacked, error) &&
           check_format_is_read(bytes, name, error) && read_unpacked(bytes, name, position, error);
}
