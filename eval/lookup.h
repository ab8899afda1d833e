/* What needs no net: finished games, bear-offs, and positions seen a moment ago. */
#pragma once

#include "eval/evaluator.h"

/* Fills in the evaluation of a finished game, or of a bear-off from the tables. */
bool is_known_exactly(Conditions conditions, const Board *after, Evaluation *evaluation);

/* Passes all other positions on to `inner`, which it takes over, even on failure. */
Evaluator *lookup_evaluator_create(Evaluator *inner, Error *error);
