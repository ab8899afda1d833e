/* The inside of a searcher, for eval/search and the tool that fits it: its threads, and the
 * question in hand. */
#pragma once

#include "eval/search/search.h"
#include "eval/search/subtree.h"

enum { MOST_CONTENDERS = 32 };
enum { KEPT_VALUATIONS = 256 }; /* for the scores and cubes that 7-point matches meet */

/* One of the best plays at 0 plies, which the search may look into. */
typedef struct {
    JudgedPlay latest;
    float equities[MAX_PLIES + 1]; /* by ply, up to the subtree's */
    Subtree subtree;
} Contender;

/* A ring of the latest valuations. The keys lie together, to be searched quickly. */
typedef struct {
    uint64_t keys[KEPT_VALUATIONS];
    int oldest;
    Valuation entries[KEPT_VALUATIONS];
} KeptValuations;

struct Searcher {
    Engine engine;
    Pool *pool;
    Tree *trees[MAX_THREADS];
    bool borrows_trees;
    Searcher *helpers[MAX_THREADS];
    KeptValuations valuations;

    Search search;
    Effort effort;
    Node root;
    Contender contenders[MOST_CONTENDERS];
    Ranking ranking;
    Ranking at_first; /* every play, at 0 plies */
    Ranking deeper;   /* replaces the ranking once a ply is done */
};

/* Sets every thread up for a new question. */
void begin_question(Searcher *searcher, const Position *position, const SearchLimits *limits);

/* Takes a step in each subtree, on all the threads. Returns false if time ran out. */
bool take_steps(Searcher *searcher, Subtree *const *subtrees, int count);

/* One of the root's plays, given the value of the node after it. */
JudgedPlay judged_by_value(const Searcher *searcher, const Play *play, CubefulValue value,
                           int plies);

/* Judges some of the root's plays anew, each on its own. Returns false if time ran out. */
bool search_each_play(Searcher *searcher, JudgedPlay *plays, int count, int plies);
