/* Sets of points as bit masks. Each side numbers the points from its own 24 down to 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OFF = 0, HOME_POINTS = 6, POINTS = 24, BAR = 25, PLACES = 26 };

/* Bit p stands for point p, and bit 25 for the bar. */
typedef uint32_t PointSet;

enum {
    NO_POINTS = 0,
    HOME = 0x7e,
    ALL_POINTS = 0x1fffffe,
    FAR_HOME = 0x1f80000, /* the other side's home board */
};

static inline PointSet only(int point)
{
    return 1U << point;
}

static inline PointSet below(int point)
{
    return only(point) - 1;
}

static inline bool contains(PointSet set, int point)
{
    return set >> point & 1;
}

/* Of a set that is not empty. */
static inline int lowest(PointSet set)
{
    return __builtin_ctz(set);
}

/* OFF for the empty set. */
static inline int highest(PointSet set)
{
    return 31 - __builtin_clz(set | 1);
}

/* What the other side calls this point. */
static inline int opposite(int point)
{
    return BAR - point;
}

/* What the other side calls these points. Our bar becomes its 0. */
static inline PointSet mirrored(PointSet set)
{
    set = __builtin_bswap32(set);
    set = (set & 0x0f0f0f0f) << 4 | (set >> 4 & 0x0f0f0f0f);
    set = (set & 0x33333333) << 2 | (set >> 2 & 0x33333333);
    set = (set & 0x55555555) << 1 | (set >> 1 & 0x55555555);
    return set >> (31 - BAR);
}

#define FOR_EACH_POINT(point, set)                                                                 \
    for (int point##_rest = (int)(set), (point) = 0;                                               \
         point##_rest && ((point) = lowest(point##_rest), true); point##_rest &= point##_rest - 1)
