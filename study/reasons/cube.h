/* Why a cube action is right. */
#pragma once

#include "eval/search/search.h"
#include "study/reasons/reason.h"

typedef struct {
    const Position *position; /* with the doubler on roll */
    const CubeDecision *decision;
    bool is_for_taker, was_beavered;
    bool was_wrong; /* then the market losers are counted, however shallow the decision's search */
} CubeQuestion;

/* It asks the searcher new questions. There is always at least one reason. */
Reasons cube_reasons(Searcher *searcher, CubeQuestion question);
