/* Answers and rollouts as JSON. */
#pragma once

#include "eval/listing.h"
#include "eval/views/json_game.h"

json_t *answer_json(const Answer *answer, Listing listing);
json_t *rollout_json(const Rollout *rollout, const Met *met);

/* Parts of those. */
void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
void add_cube_action_json(json_t *object, const CubeDecision *cube);
void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss);
