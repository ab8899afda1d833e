/* Expectimax on one thread. Inside the tree, each roll's play is chosen without looking ahead. */
#pragma once

#include "eval/cube/valuation.h"
#include "eval/net/backend.h"

#include <stdatomic.h>

enum { MAX_PLIES = 4 };

/* What all the threads of one search share. */
typedef struct {
    const Valuation *valuation;
    bool use_tables;
    Filter filter, minor_filter; /* see Pruning, in tunables.h */

    double deadline; /* on wall_seconds(), or 0 */
    const atomic_bool *cancelled;
    atomic_bool abandoned; /* set by the tree; the values in progress must then be thrown away */
} Search;

bool search_should_stop(Search *search);

typedef struct {
    Play play;
    Chances chances; /* for the side that plays, as is the equity */
    float equity;
    int plies;
    Basis method;
    float standard_error; /* of a rollout */
} JudgedPlay;

typedef struct Tree Tree;

Tree *tree_create(const Model *model, Backend backend, Error *error);
void tree_destroy(Tree *tree);
void tree_join(Tree *tree, Search *search);

/* Judges the plays that pass the filter, without looking ahead. Returns how many. */
int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged);

/* Whether looking ahead would change nothing. */
bool is_settled(const Search *search, const Node *node);

/* The node's value when its side does not double now. */
void value_rolling(Tree *tree, const Node *node, int plies, CubefulValue *value);

/* The part of that which one roll contributes, before weighting. `plies` is at least 1. */
void value_of_roll(Tree *tree, const Node *node, Dice dice, int plies, CubefulValue *value);
void value_each_roll(Tree *tree, const Node *node, int plies, CubefulValue values[DISTINCT_ROLLS]);
void mean_of_rolls(const CubefulValue rolls[DISTINCT_ROLLS], CubeStates states, CubefulValue *mean);
