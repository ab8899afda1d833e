/* eXtreme Gammon's own matches (.xg) and positions (.xgp), which have one layout. The moves and
 * the comments are read, and none of its analysis. */
#pragma once

#include "engine/match.h"

enum { XG_NO_CUBE_LIMIT = 1024 }; /* what it writes for none, as do the sites that copy it */

bool is_xg_file(Reader bytes);

/* The match is the caller's to free, even on failure. */
bool xg_read(Reader bytes, Match *match, Error *error);

/* The second step of that, with two members of the archive. `comments` may be {0}. */
bool xg_read_records(Reader records, Reader comments, Match *match, Error *error);
