/* The plays of an answer or a rollout, as a report lists them. */
#pragma once

#include "eval/answer.h"
#include "eval/rollout/rollout_result.h"

/* Which plays to show: the best so many, and the named ones. */
typedef struct {
    int top;
    bool leads_with_named; /* the first named play comes first, wherever it ranks */
} Listing;

/* Fills in their places in the ranking, and returns how many. */
int listed_places(const Answer *answer, Listing listing, int places[MAX_PLAYS]);

typedef struct {
    JudgedPlay judged;
    Estimate equity, loss;
    int trials;
} RolledOutPlay;

/* The loss is against the candidate `best`. */
RolledOutPlay rolled_out_play(const Rollout *rollout, int candidate, int best);
