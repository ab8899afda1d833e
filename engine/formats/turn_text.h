/* Turns as players write them, such as "62 24/18 13/11", to reach a position without an ID. */
#pragma once

#include "base/fields.h"
#include "engine/position.h"

/* Makes the turn, after which the other side is on roll. The roll may be left out if the position
 * has dice, and the play if there is no choice. */
bool make_turn(const char *text, Position *position, Error *error);

static const TextList NO_TURNS = {0};

bool make_turns(const TextList *turns, Position *position, Error *error);
