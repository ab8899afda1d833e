/* eXtreme Gammon's ID. Its bottom player is our seat 1. docs/formats.md has the layout. */
#pragma once

#include "engine/formats/gnubg_id.h"

Id xgid(const Position *position);

/* With or without "XGID=". */
bool xgid_parse(const char *text, Position *position, Error *error);

/* The first field alone, with the board's own side at the bottom. The reader does not check it. */
Id xgid_board(const Board *bottom);
bool xgid_board_parse(const char *text, Board *board, Error *error);
