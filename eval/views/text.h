/* Answers and rollouts in words, for a terminal. */
#pragma once

#include "base/style.h"
#include "eval/listing.h"

void write_answer(Page *out, const Answer *answer, Listing listing);
void write_rollout(Page *out, const Rollout *rollout, const Met *met);

/* `best` has a play or a cube action, or "", for each pair of points needed, row by row. */
void write_score_table(Page *out, const char *const *best, int length);

/* Parts of those. */
void write_heading(Page *out, const Position *position);
void write_cube(Page *out, const CubeDecision *cube, const Stakes *stakes);
