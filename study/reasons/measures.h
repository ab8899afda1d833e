/* What can be counted on the board after a play, seen by the side that made it. */
#pragma once

#include "study/reasons/events.h"

/* Not every measure uses `point`. */
typedef int Measure(const Board *board, int point);

static const PointSet DEEP_POINTS = 1U << 1 | 1U << 2;

int occupies(const Board *board, int point);
int prime_length(const Board *board, int unused); /* the most contested points in a row, up to 6 */
int opponents_on_bar(const Board *board, int unused);
int blocking_points(const Board *board, int unused);
int back_checkers(const Board *board, int unused);
int is_split(const Board *board, int unused); /* the back checkers stand in more than one place */
int deep_checkers(const Board *board, int unused);
int front_shots(const Board *board, int unused); /* at blots outside the opponent's home */
int borne_off(const Board *board, int unused);
int anchors(const Board *board, int unused);
