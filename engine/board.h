/* The checkers, always seen by the side on roll. */
#pragma once

#include "base/error.h"
#include "engine/points.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { CHECKERS = 15 };

/* Checkers on each place from OFF to BAR, padded with zeros to the width of a vector. */
typedef struct {
    uint8_t at[32];
} Side;

typedef struct {
    Side own, opp;
} Board;

/* The points, and the bar, that hold more than `count` checkers. */
static inline PointSet more_than(const Side *side, int count)
{
    PointSet set = NO_POINTS;
#ifdef __SSE2__
    for (int i = 0; i < 32; i += 16) {
        __m128i counts = _mm_loadu_si128((const __m128i *)&side->at[i]);
        set |= (PointSet)_mm_movemask_epi8(_mm_cmpgt_epi8(counts, _mm_set1_epi8((char)count))) << i;
    }
#else
    /* Adding carries each large count into its byte's top bit; the product gathers those bits. */
    const uint64_t each_byte = 0x0101010101010101;
    for (int i = 0; i < 32; i += 8) {
        uint64_t counts = 0;
        memcpy(&counts, &side->at[i], sizeof counts);
        uint64_t flags = (counts + each_byte * (uint64_t)(127 - count)) >> 7 & each_byte;
        set |= (PointSet)(flags * 0x0102040810204080 >> 56) << i;
    }
#endif
    return set & ~only(OFF);
}

static inline PointSet occupied(const Side *side)
{
    return more_than(side, 0);
}

static inline PointSet made_points(const Side *side)
{
    return more_than(side, 1) & ALL_POINTS;
}

/* Where the side on roll may land. */
static inline PointSet open_points(const Board *board)
{
    return ALL_POINTS & ~mirrored(made_points(&board->opp));
}

static inline int rearmost(const Side *side)
{
    return highest(occupied(side));
}

static inline bool all_home(const Side *side)
{
    return (occupied(side) & ~HOME) == 0;
}

static inline int checkers_left(const Side *side)
{
    return CHECKERS - side->at[OFF];
}

static inline int pips(const Side *side)
{
    uint16_t total = 0; /* narrow, and over the padding too, so that compilers vectorise it */
    for (uint16_t place = 0; place < 32; place++)
        total += (uint16_t)(place * side->at[place]);
    return total;
}

static inline bool has_contact(const Board *board)
{
    return rearmost(&board->own) > opposite(rearmost(&board->opp));
}

static inline bool is_finished(const Board *board)
{
    return board->own.at[OFF] == CHECKERS || board->opp.at[OFF] == CHECKERS;
}

static inline Board board_flipped(const Board *board)
{
    return (Board){board->opp, board->own};
}

static inline bool board_equal(const Board *a, const Board *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

Board board_start(void);
uint64_t board_hash(const Board *board);

/* From PLACES signed counts, as several formats have them: the opponent's bar, the own side's
 * points 1 to 24, and its bar. Its checkers are positive. The result is complete. */
bool board_from_counts(const int *counts, Board *board, Error *error);

/* For a board from outside: counts the missing checkers as borne off, and checks the rest. */
bool board_complete(Board *board, Error *error);
