/* Catching a net whose sums do not fit 16 bits, as one trained at a high rate may not. */
#pragma once

#include "eval/net/model.h"

/* Sets the model's `needs_floats`, by comparing both kinds of arithmetic on odd positions. */
bool check_for_overflow(Model *model, Error *error);
