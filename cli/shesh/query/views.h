/* An answer as JSON, and as text. */
#pragma once

#include "cli/support/json.h"
#include "eval/answer.h"

enum { DEFAULT_TOP = 5 };

/* A number of plays to list, or "all". */
bool parse_top(const char *text, int *top, Error *error);

json_t *answer_json(const Answer *answer, int top);
void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss);

void print_answer(const Answer *answer, int top);
void print_heading(const Position *position);
void print_chances(Outcome outcome);
void print_plays(const Ranking *ranking, int top, const Stakes *stakes);

/* `errors` has the standard errors of no double and of double, take; or is NULL. */
void print_cube(const CubeDecision *cube, const Stakes *stakes, const double *errors);
