#include "engine/formats/board_array.h"

#include <jansson.h>

bool board_from_array(const uint8_t checkers[2][PLACES], Board *board, Error *error)
{
    *board = (Board){0};
    memcpy(board->own.at, checkers[0], PLACES);
    memcpy(board->opp.at, checkers[1], PLACES);
    return board_complete(board, error);
}

static bool read_row(const json_t *rows, int row, Side *side, Error *error)
{
    const json_t *counts = json_array_get(rows, row);
    if (json_array_size(rows) != 2 || json_array_size(counts) != PLACES)
        return bad_input(error, "a board array is two lists of %d numbers", PLACES);
    for (int place = 0; place < PLACES; place++) {
        const json_t *value = json_array_get(counts, place);
        double count = json_number_value(value);
        if (!json_is_number(value) || count < 0 || count > CHECKERS || count != (int)count)
            return bad_input(error, "a count of checkers is not a whole number from 0 to %d",
                             CHECKERS);
        side->at[place] = (uint8_t)count;
    }
    return true;
}

bool board_array_parse(const char *text, Position *position, Error *error)
{
    json_t *rows = json_loads(text, 0, NULL);
    Board board = {0};
    bool ok = read_row(rows, 0, &board.own, error) && read_row(rows, 1, &board.opp, error) &&
              board_complete(&board, error);
    json_decref(rows);
    if (ok)
        *position = position_of(&board);
    return ok;
}
