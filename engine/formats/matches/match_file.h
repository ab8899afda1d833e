/* A match file of either kind, in any encoding. */
#pragma once

#include "engine/match.h"

enum { LARGEST_MATCH_FILE = 32 << 20 };

/* The content decides the kind. The match is the caller's to free, even on failure. */
bool match_read(Reader bytes, Match *match, Error *error);
