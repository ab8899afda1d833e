#include "engine/formats/position_text.h"

#include "base/text.h"
#include "engine/formats/board_array.h"
#include "engine/formats/fibs.h"
#include "engine/formats/pasted_id.h"
#include "engine/formats/snowie.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static const char IN_DICE[] = "0123456789 \t,-";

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

static char *without_comment(char *text)
{
    for (char *mark = text; (mark = strchr(mark, '#')); mark++)
        if (mark > text && isspace((unsigned char)mark[-1]))
            *mark = '\0';
    return text_trim(text);
}

/* Cuts off the words that hold only digits and dice separators, at the end of the text. */
static const char *cut_trailing_dice(char *text)
{
    char *start = text + strlen(text);
    while (start > text && strchr(IN_DICE, start[-1]))
        start--;
    start += strcspn(start, start > text && isalpha((unsigned char)start[-1]) ? " \t," : " \t");
    if (*start == '\0' || start == text || strchr(text, '\n'))
        return "";
    *start++ = '\0';
    return text_trim(start);
}

/* Only numbers straight after an ID are dice: further on, they are pages and problems. */
static const char *dice_after_id(char *rest)
{
    static const char *const LEADS[] = {"dice", "rolled", "rolls", "roll", "with", "to play", NULL};
    rest[strcspn(rest, "#\n")] = '\0';
    rest += strspn(rest, " \t,;\"'");
    for (int i = 0; LEADS[i]; i++)
        if (text_starts_with(rest, LEADS[i]))
            rest += strlen(LEADS[i]) + strspn(rest + strlen(LEADS[i]), " \t:");
    char *end = rest + strspn(rest, IN_DICE);
    if (!isdigit((unsigned char)*rest) ||
        (end[strspn(end, ".?!\"' \t\r")] && !text_starts_with(end, "to play")))
        return "";
    *end = '\0';
    return text_trim(rest);
}

/* What is no ID gets the complaint of the reader that it looks most like. */
static bool read_other(char *text, Position *position, Error *error)
{
    size_t first_field = strcspn(text, ": \t");
    bool is_nackgammon = strcasecmp(text, VARIANT_NAMES[VARIANT_NACKGAMMON]) == 0;
    if (is_nackgammon || strcasecmp(text, "start") == 0) {
        Board board = starting_board(is_nackgammon ? VARIANT_NACKGAMMON : VARIANT_STANDARD);
        *position = position_of(&board);
        return true;
    }
    if (is_board_array(text))
        return board_array_parse(text, position, error);
    if (text_starts_with(text, "board:"))
        return fibs_parse(text, position, error);
    if (first_field > strlen("bar") && strchr(text, ':') != strrchr(text, ':'))
        return xgid_parse(text, position, error);
    if (first_field >= POSITION_ID_LENGTH - 4 && first_field <= POSITION_ID_LENGTH + 4 &&
        !strchr(text, '.'))
        return gnubg_id_parse(text, position, error);
    if (first_field <= strlen("bar") && strchr(text, ':'))
        return checker_list_parse(text, position, error);
    return bad_input(error,
                     "'%.40s' is not a position: give 'start', an XGID, a GNU Backgammon "
                     "ID, a FIBS board, a list of checkers, or a file that holds one",
                     text);
}

/* Sets `*dice` to the text of any that follow the position. */
static bool read_any(char *text, Position *position, const char **dice, Error *error)
{
    if (is_snowie_text(text)) {
        *dice = dice_after_id(strrchr(text, ';'));
        return snowie_parse(text, position, error);
    }
    PastedId found = text_starts_with(text, "board:") ? (PastedId){ID_NONE} : find_id(text);
    if (found.kind == ID_OPENGAMMON)
        return bad_input(error, "this is an OpenGammon ID, which shesh does not read: export an "
                                "XGID or a GNU Backgammon ID instead");
    if (found.kind == ID_NONE) {
        text = without_comment(text);
        *dice = cut_trailing_dice(text);
        return read_other(unwrapped(text), position, error);
    }
    *dice = dice_after_id((char *)found.rest);
    return (found.kind == ID_XGID ? xgid_parse : gnubg_id_parse)(found.id.text, position, error);
}

/* Without `turns`, any dice after the position are ignored. */
static bool read_text(const char *text, const TextList *turns, Position *position, Error *error)
{
    char copy[MAX_POSITION_TEXT];
    const char *dice_text = "";
    Dice dice;
    if (strlen(text) >= sizeof copy)
        return bad_input(error, "the position is longer than %zu bytes", sizeof copy - 1);
    snprintf(copy, sizeof copy, "%s", text);
    if (!read_any(unwrapped(copy), position, &dice_text, error) ||
        !position_check_cube_value(position, error) ||
        (turns && !make_turns(turns, position, error)))
        return false;
    if (!turns || *dice_text == '\0')
        return true;
    if (!dice_parse(dice_text, &dice, error))
        return false;
    *position = position_with_dice(position, dice);
    return true;
}

bool position_parse(const char *text, Position *position, Error *error)
{
    return read_text(text, NULL, position, error);
}

bool position_parse_with_dice(const char *text, Position *position, Error *error)
{
    return read_text(text, &NO_TURNS, position, error);
}

bool position_parse_after(const char *text, const TextList *turns, Position *position, Error *error)
{
    return read_text(text, turns, position, error);
}
