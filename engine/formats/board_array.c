#include "engine/formats/board_array.h"

#include "base/common.h"
#include "base/text.h"

#include <ctype.h>

bool board_from_array(const uint8_t checkers[2][PLACES], Board *board, Error *error)
{
    *board = (Board){0};
    memcpy(board->own.at, checkers[0], PLACES);
    memcpy(board->opp.at, checkers[1], PLACES);
    return board_complete(board, error);
}

/* JSON has square brackets and commas. Python and NumPy also print round ones, and only spaces. */
static const char OPENING[] = "[(", CLOSING[] = "])", SEPARATORS[] = ", \t\r\n";
static const char NUMPY_START[] = "array(";

static bool skip_one_of(const char **text, const char *marks)
{
    *text += strspn(*text, SEPARATORS);
    bool is_there = **text && strchr(marks, **text);
    *text += is_there;
    return is_there;
}

bool is_board_array(const char *text)
{
    if (*text == '(')
        return skip_one_of(&(const char *){text + 1}, OPENING);
    return text_starts_with(text, NUMPY_START) ||
           (*text == '[' && !isalpha((unsigned char)text[1]));
}

static bool wrong_shape(Error *error)
{
    return bad_input(error, "a board array is two lists of %d numbers", PLACES);
}

/* A count may end in a point and zeros, as it does in an array of floats. */
static bool read_count(const char **text, uint8_t *count, Error *error)
{
    const char *word = *text;
    size_t length = strcspn(word, ", \t\r\n])");
    size_t digits = strspn(word, "0123456789");
    size_t zeros = word[digits] == '.' ? 1 + strspn(word + digits + 1, "0") : 0;
    long value = digits > 0 && digits + zeros == length ? strtol(word, NULL, 10) : -1;
    if (value < 0 || value > CHECKERS)
        return bad_input(error, "a count of checkers is not a whole number from 0 to %d: '%.*s'",
                         CHECKERS, (int)MIN(length, 20), word);
    *count = (uint8_t)value;
    *text += length;
    return true;
}

static bool read_row(const char **text, Side *side, Error *error)
{
    int places = 0;
    if (!skip_one_of(text, OPENING))
        return wrong_shape(error);
    while (!skip_one_of(text, CLOSING)) {
        if (places == PLACES || !**text || strchr(OPENING, **text))
            return wrong_shape(error);
        if (!read_count(text, &side->at[places++], error))
            return false;
    }
    return places == PLACES || wrong_shape(error);
}

bool board_array_parse(const char *text, Position *position, Error *error)
{
    Board board = {0};
    bool is_numpys = text_starts_with(text, NUMPY_START); /* a type may follow its lists */
    text += is_numpys ? strlen(NUMPY_START) : 0;
    bool ok = (skip_one_of(&text, OPENING) || wrong_shape(error)) &&
              read_row(&text, &board.own, error) && read_row(&text, &board.opp, error) &&
              ((skip_one_of(&text, CLOSING) && (is_numpys || !text[strspn(text, SEPARATORS)])) ||
               wrong_shape(error)) &&
              board_complete(&board, error);
    if (ok)
        *position = position_of(&board);
    return ok;
}
