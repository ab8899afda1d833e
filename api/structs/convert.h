/* Our types as the public header's structs. */
#pragma once

#include "api/engine.h"
#include "eval/answer.h"

struct shesh_position {
    Position position;
    bool may_mean_no_cube; /* its XGID ended in ":0", and no setting has said what that means */
};

shesh_probs public_probs(Chances chances);
shesh_play public_play(const JudgedPlay *judged);
shesh_cube public_cube(const CubeDecision *decision);
shesh_board public_board(const Board *board);
