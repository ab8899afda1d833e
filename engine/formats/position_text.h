/* Positions as people give them. */
#pragma once

#include "engine/formats/checker_list.h"
#include "engine/formats/turn_text.h"
#include "engine/formats/xgid.h"

enum { MAX_POSITION_TEXT = 16384 };

/* "start", an XGID, a GNU Backgammon ID, a FIBS board, Snowie text, a list of checkers, or any
 * pasted text with an ID inside. */
bool position_parse(const char *text, Position *position, Error *error);

/* The same, perhaps followed at once by dice, which replace any in the ID. */
bool position_parse_with_dice(const char *text, Position *position, Error *error);

/* The same, with some turns made first. So dice in the ID are for the first of those turns, and
 * dice that follow it are for the position that they lead to. */
bool position_parse_after(const char *text, const TextList *turns, Position *position,
                          Error *error);
