#pragma once

#include <stddef.h>

/* A comparison for qsort(), which is not stable. Equal values are ordered by `tie_break`, which is
 * negative if the first of them should stay first. */
static inline int larger_first(double first, double second, ptrdiff_t tie_break)
{
    if (first != second)
        return first > second ? -1 : 1;
    return (tie_break > 0) - (tie_break < 0);
}
