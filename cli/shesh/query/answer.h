/* One question about a position, answered once; text and JSON are views of the answer. */
#pragma once

#include "cli/support/json.h"
#include "eval/search.h"

typedef enum { ASK_MOVE, ASK_CUBE, ASK_EVAL, ASK_LEGAL, ASK_SHOW } Question;

enum { DEFAULT_TOP = 5 };

/* It lasts until the searcher's next question. */
typedef struct {
    Question question;
    Position position;
    Stakes stakes;
    const Ranking *ranking; /* move */
    int top;
    CubeDecision cube; /* cube and eval */
} Answer;

static inline bool needs_searcher(Question question)
{
    return question <= ASK_EVAL;
}

/* A number of plays, or "all". */
bool parse_top(const char *text, int *top, Error *error);

/* Refuses, with the reason, a question that has no answer. */
bool check_question(Question question, const Position *position, Error *error);
bool find_answer(Question question, const Position *position, Searcher *searcher,
                 const Effort *effort, int top, Answer *answer, Error *error);

json_t *answer_json(const Answer *answer);
void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube);
json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss);

void print_answer(const Answer *answer);
void print_heading(const Position *position);
void print_chances(Outcome outcome);
void print_plays(const Ranking *ranking, int top, const Stakes *stakes);

/* `errors` has the standard errors of no double and of double, take; or is NULL. */
void print_cube(const CubeDecision *cube, const Stakes *stakes, const double *errors);
