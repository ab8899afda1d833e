/* Expectimax, a few rolls at a time. A subtree is a node with an estimate of its value, and a
 * spread that shrinks as its rolls are searched. Each roll's play is chosen without looking ahead.
 *
 * The first step finds the replies to all 21 rolls. Each later step takes three more rolls a ply
 * deeper, and the change that they show is extrapolated to the rest. */
#pragma once

#include "eval/search/tree.h"

enum { ROLLS_A_STEP = 3 };

/* How a node's rolls are sampled. */
typedef struct {
    float tolerance; /* the spread that may be left in its value; 0 searches everything */
    int rotation;    /* siblings begin at different rolls, so that their errors cancel */
} Sampling;

typedef struct {
    Node node;
    Sampling sampling;
    int plies;          /* the ply that is under way, or done */
    int searched;       /* the rolls that have reached it; the others are a ply short */
    CubefulValue value; /* the estimate, when its side does not double now; from the first step */
    Symptoms symptoms;
    bool is_settled;

    /* Of the ply under way. Changes are summed once for each throw that gives the roll. */
    float equity_before, guessed_spread;
    int throws;
    CubefulValue changes;
    float squared_changes; /* of the equity with the cube as it stands */

    Replies replies;                     /* with each roll's latest value */
    int fetched, fetching;               /* the rolls that are in `deeper`, and on their way */
    CubefulValue deeper[DISTINCT_ROLLS]; /* values that later steps will take in */
} Subtree;

void subtree_begin(Subtree *subtree, const Node *node, Sampling sampling);

/* Counts steps, so that subtrees can be compared. */
static inline int progress_of(const Subtree *subtree)
{
    return subtree->plies * DISTINCT_ROLLS + subtree->searched;
}

static inline bool has_finished_ply(const Subtree *subtree, int plies)
{
    return progress_of(subtree) >= (plies + 1) * DISTINCT_ROLLS;
}

/* The symptoms of a node at 0 plies, whose side has these chances. */
Symptoms first_symptoms(const Search *search, const Node *node, Chances chances);

/* How far the subtree's equity may yet move, if it is searched on towards `plies`. It must have had
 * its first step. */
float spread_of(const Search *search, const Subtree *subtree, int plies);

/* Whether the value is as good as its tolerance asks of `plies`. */
bool is_precise(const Search *search, const Subtree *subtree, int plies);

void take_step(Tree *tree, Subtree *subtree);

/* The same in three parts, of which any threads may share the second. open_step() returns the
 * number of tasks. It makes at least `wanted` if it can, by fetching the rolls of later steps,
 * which changes no answer. */
int open_step(Subtree *subtree, int wanted);
void do_task(Tree *tree, Subtree *subtree, int task);
void close_step(const Search *search, Subtree *subtree);

/* The node's value when its side does not double now. It depends on nothing but the arguments and
 * the search's key. */
void search_node(Tree *tree, const Node *node, int plies, Sampling sampling, CubefulValue *value);

/* The value of a roll's play, with `plies` searched after it. `sampling` is the node's. */
void search_reply(Tree *tree, const Node *node, const Replies *replies, int roll, int plies,
                  Sampling sampling, CubefulValue *value);
