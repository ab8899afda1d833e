#include "engine/formats/turn_text.h"

#include "engine/formats/notation.h"

static const char AFTER_ROLL[] = " \t:,";

/* Takes a roll such as "62", "6-2" or "6 2:" off the front. "24/18" and "13-11" are no rolls. */
static void read_roll(const char **text, Dice *dice)
{
    const char *first = *text + strspn(*text, " \t");
    if (!is_face(*first))
        return;
    const char *second = first + 1 + strspn(first + 1, " \t,-");
    if (!is_face(*second) || (second[1] && !strchr(AFTER_ROLL, second[1])))
        return;
    *dice = dice_of(*first - '0', *second - '0');
    *text = second + 1 + strspn(second + 1, AFTER_ROLL);
}

bool make_turn(const char *text, Position *position, Error *error)
{
    Dice dice = position->dice;
    read_roll(&text, &dice);
    if (!position_check_playable(position, error))
        return false;
    if (!is_rolled(dice))
        return bad_input(error, "give the roll and then its play, such as \"62 24/18 13/11\"");
    Play play;
    if (!play_parse_or_forced(text, &position->board, dice, &play, error))
        return false;
    Position rolled = position_with_dice(position, dice);
    *position = position_after(&rolled, &play);
    return true;
}

bool make_turns(const TextList *turns, Position *position, Error *error)
{
    for (int i = 0; i < turns->count; i++)
        if (!make_turn(turns->items[i], position, error))
            return failed_in(error, "--after '%.60s'", turns->items[i]);
    return true;
}
