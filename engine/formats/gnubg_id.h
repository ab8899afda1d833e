/* GNU Backgammon's Position ID and Match ID. docs/formats.md has the layouts. */
#pragma once

#include "engine/position.h"

enum { POSITION_ID_LENGTH = 14, MATCH_ID_LENGTH = 12 };

/* Returned by value, so that callers need no buffer. */
typedef struct {
    char text[128];
} Id;

Id position_id(const Board *board);
Id gnubg_id(const Position *position); /* PositionID:MatchID */

bool position_id_parse(const char *text, Board *board, Error *error);
bool gnubg_id_parse(const char *text, Position *position,
                    Error *error); /* or a Position ID alone */
