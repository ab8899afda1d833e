/* The settings of a search, for the programs that reach past the front door. */
#pragma once

#include "base/fields.h"
#include "eval/deep/deep.h"

extern const Field SEARCH_SETTINGS[]; /* of SearchLimits */

/* A time without a depth means as deep as that time allows; --deep has a depth and a time. */
static inline void complete_limits(SearchLimits *limits, bool has_plies)
{
    if (limits->deep && limits->seconds == 0)
        limits->seconds = DEEP_SECONDS;
    if (limits->seconds > 0 && !has_plies)
        limits->plies = limits->deep ? DEEP_PLIES : MAX_PLIES;
}
