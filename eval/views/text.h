/* Answers and rollouts in words, for a terminal. */
#pragma once

#include "base/style.h"
#include "eval/listing.h"
#include "eval/score_table.h"

void write_answer(Page *out, const Answer *answer, Listing listing);
void write_rollout(Page *out, const Rollout *rollout, const Met *met);

/* What a level does with the cube, given what it believes, and what that costs. */
void write_levels_cube(Page *out, const char *level, const CubeDecision *cube,
                       const CubeDecision *believed);

/* `cells` are in the order of score_in_table(). */
void write_score_table(Page *out, const ScoreCell *cells, int length);

/* Parts of those. */
void write_heading(Page *out, const Position *position);
void write_cube(Page *out, const CubeDecision *cube, const Stakes *stakes);
