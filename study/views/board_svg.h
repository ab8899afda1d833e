/* A board as a plain image, for where no script can run: Anki's cards and `show --svg`. */
#pragma once

#include "base/buffer.h"
#include "engine/position.h"

/* An SVG image with the side on roll at the bottom. */
void draw_board(Buffer *out, const Position *position);

/* The same with the side that must decide at the bottom. Its name is the first. */
void draw_decision(Buffer *out, const Position *position, const char *const names[2]);
