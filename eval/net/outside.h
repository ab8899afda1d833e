/* A net from outside: a user's function from a batch of boards to chances, in place of our nets. */
#pragma once

#include "engine/formats/board_array.h"
#include "eval/net/backend.h"

#include <stdatomic.h>

/* For each board's side on roll, in the order of PROB_RESULTS. Returns false if it failed. */
typedef bool OutsideFunction(void *context, const BoardArray *boards, int count,
                             double (*probs)[PROBS]);

/* The first failure sets `*cancelled`, which ends the search, and the function is not asked again
 * until the next outside_begin(). Release it with free(). */
OutsideNet *outside_create(OutsideFunction *function, void *context, atomic_bool *cancelled,
                           Error *error);

/* Together they make an Engine. The model knows neither the cube nor the score, and never runs. */
const Model *outside_model(const OutsideNet *net);
Backend outside_backend(OutsideNet *net);

/* Forgets any failure, and every answer, since the net may have been trained meanwhile. */
void outside_begin(OutsideNet *net);

/* Files tell nets apart by a checksum of their weights. So this makes the model's weights the
 * function's answers for a fixed sample of boards. */
bool outside_identify(OutsideNet *net, Error *error);

/* Fails, with the cause, if the function has failed or given nonsense since outside_begin(). */
bool outside_check(const OutsideNet *net, Error *error);
