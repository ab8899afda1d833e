/* The settings of a search, for the programs that reach past the front door. */
#pragma once

#include "base/fields.h"
#include "eval/search/search.h"

extern const Field SEARCH_SETTINGS[]; /* of SearchLimits */

/* A time without a depth means as deep as that time allows. */
static inline void let_time_decide_depth(SearchLimits *limits, bool has_plies)
{
    if (limits->seconds > 0 && !has_plies)
        limits->plies = MAX_PLIES;
}
