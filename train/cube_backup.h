/* How cubeful money equities pass back through a game that is itself played without a cube. */
#pragma once

#include "engine/moves.h"
#include "eval/evaluation.h"

/* The best of the plays for each cube, once the opponent has had a chance to double. */
MoneyEquities best_equities(const Board *board, const Play *plays, const Evaluation *evaluations,
                            int count);

/* What a small `change` to the equities without a double does to those after the cube action. */
MoneyEquities through_cube_action(MoneyEquities rolling, MoneyEquities change);
