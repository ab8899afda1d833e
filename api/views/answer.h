/* An answer as JSON, and as text. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"
#include "eval/answer.h"

/* Which plays to show: the best so many, and the named ones. */
typedef struct {
    int top;
    bool leads_with_named; /* the first of them, wherever it ranks */
} Listing;

/* Fills in their places in the ranking, and returns how many. */
int listed_places(const Answer *answer, Listing listing, int places[MAX_PLAYS]);

json_t *answer_json(const Answer *answer, Listing listing);
void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss);

void write_answer(Page *out, const Answer *answer, Listing listing);
void write_heading(Page *out, const Position *position);
void write_chances(Page *out, Chances chances);
void write_cube(Page *out, const CubeDecision *cube, const Stakes *stakes);
