/* Every figure that trades the search's speed against its accuracy. All are in equity at the real
 * stakes, unless they say otherwise. A change to any of them changes the bench signature. */
#pragma once

#include "eval/search/error_model.h"

enum { MAX_PLIES = 4 };

/* How many plays get a deeper look. */
typedef enum { BREADTH_NORMAL, BREADTH_WIDE, BREADTH_ALL, BREADTHS } Breadth;

/* How a net errs. `shesh-bench fit-search` measures all of these. */
typedef struct {
    /* The spread of the pruning net's error in the gap between two plays. */
    float pruner;
    /* The spread of the change that the first ply makes to the gap between a play and the leader,
     * from the leader's symptoms. */
    ErrorModel first_ply;
    /* The spread of the change that the second ply, or a later one, makes to one roll's value. */
    ErrorModel second_ply, later_ply;
    /* The surprise to allow for before a node's first ply, as a share of its result's spread: twice
     * the usual one. */
    float feared_surprise;
    /* The mean change of a node's rolls is shrunk as if so many more had shown none. */
    float unchanged_rolls;
    /* The share of the leader's change with depth that a shallower play is expected to have too. */
    float shared_change;
    /* The spread of the gain from doubling, as a multiple of the spread of not doubling. */
    float doubling;
} NetErrors;

/* How far the figures of --deep are from the truth. `shesh-bench fit-search --fit-deep` measures
 * them.
 */
typedef struct {
    ErrorModel gap;    /* of its search, in the gap between two plays */
    ErrorModel equity; /* of its search, in an equity before the roll */
    float truncation; /* of its short rollouts, apart from their dice, as a share of the search's */
} DeepErrors;

/* How hard a search tries. */
typedef struct {
    float price;     /* the expected gain that pays for searching the 21 rolls of one node */
    float tolerance; /* the spread that may be left in an equity that is reported */
    float caution;   /* the factor by which the spreads of gaps are widened */
} Effort;

typedef struct {
    NetErrors errors;
    DeepErrors deep_errors;

    /* The effort of a search is that of its plies, times that of its breadth. */
    Effort by_plies[MAX_PLIES + 1];
    Effort by_breadth[BREADTHS];
    Effort deep; /* of the rollouts that follow the search */

    /* The nodes that a step searches, by the ply that it belongs to. */
    float step_costs[MAX_PLIES + 1];
    /* The expected gain that pays for evaluating a reply, as a share of its roll's tolerance. */
    float reply_price;
    /* A further caution for cube actions. Few are close, so it costs little, and errors are dear.
     */
    float cube_caution;
    /* The most tolerance for judging luck. Rollouts then have their least variance × time. */
    float luck_tolerance;
    /* A node's own rolls tell their spread. The error model's guess counts as so many more. */
    float guess_in_rolls;
} SearchParameters;

extern const SearchParameters SEARCH_PARAMETERS;

static inline Effort effort_of(const SearchParameters *parameters, int plies, Breadth breadth)
{
    Effort a = parameters->by_plies[plies];
    Effort b = parameters->by_breadth[breadth];
    return (Effort){.price = a.price * b.price,
                    .tolerance = a.tolerance * b.tolerance,
                    .caution = a.caution * b.caution};
}
