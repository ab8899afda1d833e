/* A file that holds one position. */
#pragma once

#include "base/buffer.h"
#include "engine/position.h"

/* Jellyfish's .pos, XG's .xgp, an SGF with a board set up, or any text that position_parse() takes.
 * `name` is the file's, or "". */
bool position_file_read(Reader bytes, const char *name, Position *position, Error *error);
