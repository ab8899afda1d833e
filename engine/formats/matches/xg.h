/* eXtreme Gammon's own matches (.xg) and positions (.xgp), which have one layout. Only the moves
 * are read, and none of its analysis. */
#pragma once

#include "engine/match.h"

enum { XG_NO_CUBE_LIMIT = 1024 }; /* what it writes for none, as do the sites that copy it */

bool is_xg_file(Reader bytes);

/* The match is the caller's to free, even on failure. */
bool xg_read(Reader bytes, Match *match, Error *error);

/* The two steps of that. The first appends the archive's member that holds the match. */
bool xg_unpack(Reader bytes, Buffer *records, Error *error);
bool xg_read_records(Reader records, Match *match, Error *error);
