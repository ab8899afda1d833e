/* A match equity table: the chance of winning the match from each score. */
#pragma once

#include "engine/position.h"

enum { LONGEST_MATCH = 25 };

/* Indexed by points still needed, less one. Some tables favour one seat. */
typedef struct {
    int length;
    /* For seat 0. Row 0 is the Crawford game. */
    float before_crawford[LONGEST_MATCH][LONGEST_MATCH];
    float after_crawford[2][LONGEST_MATCH]; /* for the trailer, by its seat */
} Met;

extern const Met KAZAROSS_XG2;

bool met_covers(const Met *met, Score score, Error *error);

/* For the score's own side, sitting in `seat`, before a game begins. */
float match_winning_chance(const Met *met, Score score, int seat);
