/* A board as programs hold it: two rows of 26 counts, the side on roll first, each in its own
 * numbering, with 0 for borne off and 25 for the bar. Checkers that are left out are borne off. */
#pragma once

#include "engine/position.h"

typedef struct {
    uint8_t checkers[2][PLACES];
} BoardArray;

static inline BoardArray board_array(const Board *board)
{
    BoardArray array;
    memcpy(array.checkers[0], board->own.at, PLACES);
    memcpy(array.checkers[1], board->opp.at, PLACES);
    return array;
}

bool board_from_array(const uint8_t checkers[2][PLACES], Board *board, Error *error);

/* As JSON, Python or NumPy print one, such as "[[0, 0, 0, 0, 0, 0, 5, ...], [...]]". */
bool is_board_array(const char *text); /* by how it begins */
bool board_array_parse(const char *text, Position *position, Error *error);
