/* Choosing among the plays of one roll that the main net has judged. */
#pragma once

#include "engine/moves.h"
#include "eval/evaluation.h"

typedef struct {
    Chances chances;
    MoneyEquities cubeful; /* without a double now */
} MoneyValue;

static inline void value_add(MoneyValue *sum, float weight, MoneyValue worth)
{
    chances_add(&sum->chances, weight, worth.chances);
    equities_add(&sum->cubeful, weight, worth.cubeful);
}

typedef struct {
    const Play *plays;
    const Evaluation *evaluations;
    int count;
    int favourite; /* the pruning net's */
} Candidates;

int best_candidate(const Candidates *candidates);

/* The best, once noise is added to their equities. */
int explore(const Candidates *candidates, float noise, Random *random);

/* Another than the best. Half the time it is the pruning net's own choice, if that was wrong. */
int choose_rival(const Candidates *candidates, int best, Random *random);

/* Its cubeful equities are zero unless they are wanted. */
MoneyValue value_of_best(const Board *board, const Candidates *candidates, bool wants_cubeful,
                         bool use_tables);
