#include "engine/formats/checker_list.h"

#include "base/text.h"

#include <strings.h>

CheckerList checker_list(const Board *board)
{
    CheckerList list = {""};
    const Side *sides[] = {&board->own, &board->opp};
    for (int side = 0; side < 2; side++) {
        text_append(list.text, sizeof list.text, "%s", side ? " /" : "");
        for (int place = BAR; place > OFF; place--) {
            const char *space = list.text[0] ? " " : "";
            int count = sides[side]->at[place];
            if (count > 0 && place == BAR)
                text_append(list.text, sizeof list.text, "%sbar:%d", space, count);
            else if (count > 0)
                text_append(list.text, sizeof list.text, "%s%d:%d", space, place, count);
        }
    }
    return list;
}

static bool read_stack(char *text, Side *side, Error *error)
{
    char *parts[2];
    int place = BAR;
    int count = 0;
    if (!strchr(text, ':') || text_split(text, ':', parts, 2) != 2)
        return bad_input(error, "'%.40s' is not POINT:COUNT, such as 13:5 or bar:1", text);
    if (strcasecmp(parts[0], "off") == 0)
        place = OFF;
    else if (strcasecmp(parts[0], "bar") != 0 && !parse_int(parts[0], 1, BAR, &place, error))
        return failed_in(error, "bad point");
    if (!parse_int(parts[1], 0, CHECKERS, &count, error))
        return failed_in(error, "bad count of checkers on %s", parts[0]);
    if (side->at[place] > 0)
        return bad_input(error, "point %s is listed twice for one side", parts[0]);
    side->at[place] = (uint8_t)count;
    return true;
}

bool checker_list_parse(char *text, Position *position, Error *error)
{
    char *halves[2];
    if (text_split(text, '/', halves, 2) != 2)
        return bad_input(error, "a list of checkers needs one '/' between the two sides");
    Board board = {0};
    for (int side = 0; side < 2; side++) {
        char *rest = NULL;
        for (char *stack = strtok_r(halves[side], " \t\r\n,", &rest); stack;
             stack = strtok_r(NULL, " \t\r\n,", &rest))
            if (!read_stack(stack, side ? &board.opp : &board.own, error))
                return false;
    }
    Board typed = board;
    if (!board_complete(&board, error))
        return false;
    if ((typed.own.at[OFF] && typed.own.at[OFF] != board.own.at[OFF]) ||
        (typed.opp.at[OFF] && typed.opp.at[OFF] != board.opp.at[OFF]))
        return bad_input(error, "with those borne off, a side does not have %d checkers", CHECKERS);
    *position = position_of(&board);
    return true;
}
