/* Match equity tables in GNU Backgammon's XML, or XG's .met files. */
#pragma once

#include "base/buffer.h"
#include "eval/cube/met.h"

bool met_load(const char *path, Met *met, Error *error);
bool met_read(Reader bytes, Met *met, Error *error);
