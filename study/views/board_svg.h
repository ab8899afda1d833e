/* A board as a plain image, for where no script can run: Anki's cards and `show --svg`. */
#pragma once

#include "base/buffer.h"
#include "engine/position.h"

/* An SVG image with the side on roll at the bottom. */
void draw_board(Buffer *out, const Position *position, const char *own_name, const char *opp_name);
