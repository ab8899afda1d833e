/* Where the cube action changes as the winning chance does, if the share of gammons in each side's
 * wins stays as it is. */
#pragma once

#include "eval/cube/cube_action.h"

typedef struct {
    float take_point;    /* the least winning chance with which the opponent takes */
    bool is_open;        /* whether the side on roll ever doubles */
    float opens, closes; /* its winning chances; above the second it is too good */
} DoublingWindow;

/* By the cube formula, corrected so that it gives the `real` decision at its winning chance. The
 * window therefore always agrees with that decision. The side on roll must have access to the cube.
 */
DoublingWindow window_around(const Stakes *stakes, const Board *board, const CubeDecision *real);
