/* Positions as people give them. */
#pragma once

#include "engine/formats/xgid.h"

enum { MAX_POSITION_TEXT = 16384 };

/* "start", an XGID, a GNU Backgammon ID, a FIBS board, a list of checkers, or any pasted text
 * with an ID inside. */
bool position_parse(const char *text, Position *position, Error *error);

/* The same, perhaps followed by dice, which replace any in the ID. */
bool position_parse_with_dice(const char *text, Position *position, Error *error);

/* "24:2 13:5 8:3 6:5 / bar:1 24:1 13:5 8:3 6:5" */
typedef struct {
    char text[256];
} CheckerList;

CheckerList checker_list(const Board *board);
