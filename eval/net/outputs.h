/* What the nets' outputs mean, in whatever arithmetic they were reached. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/model.h"

/* Reads the main net's outputs, a row for each of up to MAX_SIBLINGS boards. Each evaluation is for
 * the side that has just played to its board. */
void read_outputs(const Model *model, Conditions conditions, const Board *after, Rows outputs,
                  int count, Evaluation *evaluations);
