/* Erring as people do. A person weighs only a few natural plays, and picks a wrong one for a
 * reason: it hits, or is safe, or makes a point. With the cube, they double late and pass too
 * readily. Most of their judgements are nearly right, and most of their loss comes from a few
 * lapses. */
#pragma once

#include "eval/search/search.h"

/* People lose very different amounts in each of these. */
typedef enum { AREA_OPENING, AREA_CONTACT, AREA_RACE, AREA_CUBE, AREAS } Area;

Area area_of_play(const Board *board);

/* The median size of a player's misjudgements in each area, in equity. Zeros for a flawless one. */
typedef struct {
    float size[AREAS];
} Fallibility;

static inline bool is_fallible(const Fallibility *fallibility)
{
    return fallibility->size[AREA_CONTACT] > 0;
}

bool is_equally_fallible(const Fallibility *a, const Fallibility *b);

/* At 0 plies the net judges only a handful of plays, so this is quicker than playing well. */
Play misjudged_play(Searcher *searcher, const Position *position, const SearchLimits *limits,
                    const Fallibility *fallibility, Random *random);

/* The decision with the equities that the player believes in, whichever side they are on. */
CubeDecision misjudged_cube(CubeDecision decision, const Board *board,
                            const Fallibility *fallibility, Random *random);
