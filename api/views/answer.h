/* An answer as JSON, and as text. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"
#include "eval/search/answer.h"

json_t *answer_json(const Answer *answer, int top);
void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss);

void write_answer(Page *out, const Answer *answer, int top);
void write_heading(Page *out, const Position *position);
void write_chances(Page *out, Chances chances);
void write_plays(Page *out, const Ranking *ranking, int top, const Stakes *stakes);

/* `errors` has the standard errors of no double and of double, take; or is NULL. */
void write_cube(Page *out, const CubeDecision *cube, const Stakes *stakes, const double *errors);
