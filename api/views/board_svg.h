#pragma once

#include "base/buffer.h"
#include "engine/position.h"

/* An SVG image with the side on roll at the bottom. Either play may be NULL: the one that was
 * made gets red arrows, and the best one green. */
void draw_board(Buffer *out, const Position *position, const Play *made, const Play *best);
