#pragma once

#include "base/buffer.h"
#include "engine/position.h"

/* An SVG image with the side on roll at the bottom. */
void draw_board(Buffer *out, const Position *position);

/* The same with the side that must decide at the bottom, and its name first. Either play may be
 * NULL: the one that was made gets red arrows, and the best one green. */
void draw_decision(Buffer *out, const Position *position, const char *const names[2],
                   const Play *made, const Play *best);
