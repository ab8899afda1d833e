/* One thread's part of a search: the replies at a node, and what is remembered of nodes. */
#pragma once

#include "eval/cube/valuation.h"
#include "eval/net/backend.h"
#include "eval/search/parameters.h"

#include <stdatomic.h>

/* What all the threads of one search share. */
typedef struct {
    const SearchParameters *parameters;
    const Valuation *valuation;
    bool use_tables;
    uint64_t key; /* of all the above, for the transposition tables */

    double deadline; /* on wall_seconds(), or 0 */
    const atomic_bool *cancelled;
    atomic_bool abandoned; /* the values in progress must then be thrown away */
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
Search *search_of(const Tree *tree);
Evaluator *tree_evaluator(const Tree *tree);
int64_t tree_evaluations(const Tree *tree);

/* The node that a play leads to. Its states include those that the opponent may double to. */
Node node_after(const Search *search, const Node *node, const Play *play);

/* Turns the value of the node after a play into the play's own: the opponent takes the best cube
 * action, and the sides change. */
void back_up(const Search *search, const Node *node, CubefulValue *value);

/* Whether looking ahead would change nothing. */
bool is_settled(const Search *search, const Node *node);

/* The node's value at 0 plies, when its side does not double now. */
void static_value(Tree *tree, const Node *node, CubefulValue *value);

/* Judges the plays that pass the filter at 0 plies. Returns how many. */
int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged);

/* A node's best play for each roll, and that play's value at 0 plies. */
typedef struct {
    Play plays[DISTINCT_ROLLS];
    CubefulValue values[DISTINCT_ROLLS];
} Replies;

/* `tolerance` is the spread that may be left in the mean of the values. */
void find_replies(Tree *tree, const Node *node, float tolerance, Replies *replies);

/* Errors in the rolls add up in squares, so each may be 1 / √(its chance) times the node's. */
static inline float tolerance_of_roll(float tolerance, int roll)
{
    return tolerance / sqrtf(roll_chance(ROLLS[roll]));
}

void mean_of_rolls(const CubefulValue rolls[DISTINCT_ROLLS], CubeStates states, CubefulValue *mean);

/* The transposition table outlasts a question. So a key must cover all that a value depends on. */
typedef struct {
    uint64_t key;
    CubefulValue value;
} Transposition;

uint64_t question_key(const Tree *tree); /* the part that all of its nodes share */
Transposition *transposition_for(Tree *tree, uint64_t key);

static inline uint64_t hash_mixed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * GOLDEN_RATIO;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_with_float(uint64_t hash, float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return hash_mixed(hash, bits);
}
