/* What needs no net: finished games, bear-offs, and positions seen a moment ago. */
#pragma once

#include "eval/evaluator.h"

/* Passes all other positions on to `inner`, which it takes over, even on failure. */
Evaluator *lookup_evaluator_create(Evaluator *inner, Error *error);
