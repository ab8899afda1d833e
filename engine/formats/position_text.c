#include "engine/formats/position_text.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/fibs.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static const char SPACES[] = " \t\r\n";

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

static bool read_checker_list(char *text, Position *position, Error *error)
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

/* The word after a label and its colon or equals sign; empty if the label is missing. */
static Id labelled(const char *text, const char *label)
{
    Id word = {""};
    const char *at = strcasestr(text, label);
    if (at) {
        at += strlen(label);
        at += strspn(at, " \t:=");
        snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(at, " \t\r\n\"'<>()[],;."), at);
    }
    return word;
}

static Id pasted_gnubg_id(const char *text)
{
    Id id = labelled(text, "Position ID");
    Id match = labelled(text, "Match ID");
    if (id.text[0] && match.text[0])
        text_append(id.text, sizeof id.text, ":%s", match.text);
    if (!id.text[0])
        id = labelled(text, "GNUbg ID");
    if (!id.text[0])
        id = labelled(text, "GNUbgID");
    return id.text[0] ? id : labelled(text, "GNU Backgammon ID");
}

/* Base64 can spell anything, even one of our labels, so this shape is looked for before them. */
static bool is_bare_gnubg_id(const char *text)
{
    size_t length = strlen(text);
    bool has_match_id =
        length == POSITION_ID_LENGTH + 1 + MATCH_ID_LENGTH && text[POSITION_ID_LENGTH] == ':';
    return (length == POSITION_ID_LENGTH || has_match_id) &&
           strcspn(text, ":= \t") == POSITION_ID_LENGTH;
}

static int count_of(const char *text, char character)
{
    int count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

static bool read_any(char *text, Position *position, Error *error)
{
    size_t first_field = strcspn(text, ": \t");
    if (strcasecmp(text, "start") == 0) {
        Board board = board_start();
        *position = position_of(&board);
        return true;
    }
    if (is_bare_gnubg_id(text))
        return gnubg_id_parse(text, position, error);
    if (text_starts_with(text, "board:"))
        return fibs_parse(text, position, error);
    if (strcasestr(text, "XGID=") || strcasestr(text, "XGID:"))
        return xgid_parse(labelled(text, strcasestr(text, "XGID=") ? "XGID=" : "XGID:").text,
                          position, error);
    if (pasted_gnubg_id(text).text[0])
        return gnubg_id_parse(pasted_gnubg_id(text).text, position, error);
    if (first_field > strlen("bar") && count_of(text, ':') > 1)
        return xgid_parse(text, position, error);
    if (first_field >= POSITION_ID_LENGTH - 4 && first_field <= POSITION_ID_LENGTH + 4)
        return gnubg_id_parse(text, position, error);
    if (first_field <= strlen("bar") && strchr(text, ':'))
        return read_checker_list(text, position, error);
    return bad_input(error,
                     "'%.40s' is not a position: give 'start', an XGID, a GNU Backgammon "
                     "ID, a FIBS board or a list of checkers",
                     text);
}

/* Drops white space, a byte-order mark and the quotes that a shell would have removed. */
static char *unwrapped(char *text)
{
    text =
        text_trim(text + (text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text_trim(text + 1);
}

/* Where the words that hold only digits and dice separators begin, at the end of the text. */
static char *trailing_dice(char *text)
{
    char *start = text + strlen(text);
    while (start > text && (isdigit((unsigned char)start[-1]) || strchr(" \t,-", start[-1])))
        start--;
    start += strcspn(start, SPACES);
    return *start && !strchr(text, '\n') ? start : NULL;
}

static bool read_text(const char *text, bool with_dice, Position *position, Error *error)
{
    char copy[MAX_POSITION_TEXT];
    if (strlen(text) >= sizeof copy)
        return bad_input(error, "the position is longer than %zu bytes", sizeof copy - 1);
    snprintf(copy, sizeof copy, "%s", text);
    char *body = text_trim(copy);
    char *dice = with_dice ? trailing_dice(body) : NULL;
    if (dice)
        *dice++ = '\0';
    if (!read_any(unwrapped(body), position, error))
        return false;
    if (dice)
        position->offer = OFFER_NONE;
    return !dice || dice_parse(text_trim(dice), &position->dice, error);
}

bool position_parse(const char *text, Position *position, Error *error)
{
    return read_text(text, false, position, error);
}

bool position_parse_with_dice(const char *text, Position *position, Error *error)
{
    return read_text(text, true, position, error);
}
