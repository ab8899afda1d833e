/* A match file of any kind, in any encoding, perhaps gzipped. */
#pragma once

#include "engine/match.h"

enum { LARGEST_MATCH_FILE = 32 << 20 };

/* The content decides the kind. `name` is the file's, or "". The match is the caller's to free,
 * even on failure. */
bool match_read(Reader bytes, const char *name, Match *match, Error *error);

/* Whether the unpacked content is meant for match_read(), even if that would refuse it. */
bool looks_like_match(Reader bytes);

/* Fails for a format that we know and do not read, and says what to export instead. */
bool check_format_is_read(Reader bytes, const char *name, Error *error);

/* Whether a writer must add the tag CubeLimit, because the match has a limit that no tag gives. */
bool needs_cube_limit_tag(const Match *match);
