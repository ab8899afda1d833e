/* Where the cube action changes as the winning chance does, if the share of gammons in each side's
 * wins stays as it is. It comes from the cube formula alone, so a search may disagree near an edge.
 */
#pragma once

#include "eval/cube/cube.h"

typedef struct {
    float take_point;    /* the least winning chance with which the opponent takes */
    bool is_open;        /* whether the side on roll ever doubles */
    float opens, closes; /* its winning chances; above the second it is too good */
} DoublingWindow;

/* The side on roll must have access to the cube. */
DoublingWindow doubling_window(const Stakes *stakes, const Board *board, Chances chances);
