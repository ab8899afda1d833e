/* One question about a position, checked and answered. The command line, the server and the
 * library all come through here. */
#pragma once

#include "eval/search/search.h"

typedef enum { ASK_MOVE, ASK_CUBE, ASK_EVAL, ASK_LEGAL, ASK_SHOW } Question;

/* It lasts until the searcher's next question. */
typedef struct {
    Question question;
    Position position;
    Stakes stakes;
    const Ranking *ranking; /* of a move */
    NamedPlays named;
    CubeDecision cube; /* of a cube decision or an evaluation */
} Answer;

static inline bool needs_searcher(Question question)
{
    return question <= ASK_EVAL;
}

/* Refuses, with the reason, a question that has no answer. */
bool check_question(Question question, const Position *position, Error *error);
bool find_answer(Question question, const Position *position, NamedPlays named, Searcher *searcher,
                 const SearchLimits *limits, Answer *answer, Error *error);
