/* Thousands of rolls shortlisted and evaluated at once, on a Device. It knows no bear-off tables.
 */
#pragma once

#include "nn/learn/dense_batch.h"
#include "train/turn.h"

/* What all judges share. The pointers to nets are the processor's. */
typedef struct {
    const DenseNet *main, *pruner;
    const Encoding *encoding; /* on the device */
    Triple triple;
} JudgeNets;

typedef struct Judge Judge;

/* With room for about so many turns at a time. It serves one thread. */
Judge *judge_create(const JudgeNets *nets, int turns, Error *error);
void judge_destroy(Judge *judge);

void judge_clear(Judge *judge);
bool judge_has_room_for_a_turn(const Judge *judge);

/* Returns the question's number, which counts up from 0. */
int judge_ask(Judge *judge, const Board *board, const Play *plays, int count, Filter filter);
bool judge_run(Judge *judge, Error *error);

Candidates judge_candidates(const Judge *judge, int question);
MoneyValue judge_value_of_best(const Judge *judge, int question);
