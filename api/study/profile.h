/* Where a player loses equity, and whether that is changing. */
#pragma once

#include "api/study/career.h"

json_t *profile_json(const Career *career, int mistakes);

/* Both show what profile_json() has worked out. The second writes a part of a page, and has the
 * searcher explain the mistakes. */
void write_profile(Page *out, const json_t *profile);
void write_profile_html(const json_t *profile, const Career *career, Searcher *searcher,
                        const SearchLimits *limits, Buffer *out);

/* A member that is a rating, or a dash if it is null. */
RatingText rating_in(const json_t *object, const char *key);

/* Of an object's `pr` and `pr_ci95`. */
RatingText rating_with_interval(const json_t *object);

/* A sentence on how the later half of the matches compares with the earlier, or NULL. */
const char *verdict_on_change(const json_t *profile);
