/* Judging sibling positions without looking ahead. The nets in 16 bits and in floats implement
 * this, and the bear-off tables and the cache wrap them. An evaluator serves one thread. */
#pragma once

#include "eval/evaluation.h"

enum { SCORE_SCALE = 1 << 22 }; /* a point of equity, in a quick score */

/* Everything besides the board that an evaluation depends on. */
typedef struct {
    Triple triple;
    bool use_tables;
    bool score_matters;      /* so the blended heads and the traits are wanted */
    bool every_rule_matters; /* so HEAD_ANYWHERE is too, as in training */
} Conditions;

/* 2⁶⁴ / φ. Its multiples spread small numbers over a whole hash key. */
static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

typedef struct Evaluator Evaluator;

struct Evaluator {
    /* Is told of a new focus: the board from which the plays given to score() and evaluate() are
     * made. It may be NULL. */
    void (*focus)(Evaluator *self, const Board *board);
    /* A quick guess at the equities of one roll's plays, of which only the differences count.
     * Returns false if evaluating them all would be as quick, or if it is not to be trusted. NULL
     * if it never has one. */
    bool (*score)(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores);
    /* Evaluates the board after each play, for the side that makes it. One call for the plays of
     * many rolls is faster than one for each. */
    void (*evaluate)(Evaluator *self, const Play *plays, int count, Evaluation *evaluations);
    /* Sets the conditions, and drops all that it remembers, as is needed when weights change. */
    void (*reset)(Evaluator *self, Conditions conditions);
    void (*destroy)(Evaluator *self);
    Board board; /* the focus */
};

static inline void evaluator_focus(Evaluator *evaluator, const Board *board)
{
    evaluator->board = *board;
    if (evaluator->focus)
        evaluator->focus(evaluator, board);
}

static inline void evaluate_plays(Evaluator *evaluator, const Play *plays, int count,
                                  Evaluation *evaluations)
{
    evaluator->evaluate(evaluator, plays, count, evaluations);
}

/* A quick score's low bits make room for its play's index, so one maximum finds both. */
enum { INDEX_MASK = 4095 };
_Static_assert(MAX_PLAYS <= INDEX_MASK + 1, "every play has an index");

/* Returns the best of them. `tagged` may be `scores`. */
static inline int32_t tag_with_indices(const int32_t *scores, int count, int32_t *tagged)
{
    int32_t best = INT32_MIN;
    for (int i = 0; i < count; i++) {
        tagged[i] = (scores[i] & ~INDEX_MASK) | i;
        best = tagged[i] > best ? tagged[i] : best;
    }
    return best;
}

/* At most `count` plays, and none more than `margin` of equity behind the best. */
typedef struct {
    int count;
    float margin;
} Filter;

/* Lists the indices of the quick scores that pass the filter, for plays from `board`, and returns
 * how many. `chosen` needs room for all. */
int filter_scores(const Board *board, const int32_t *scores, int count, Filter filter, int *chosen);

/* Copies the plays whose quick scores pass the filter to `chosen`, and returns how many. Where
 * those scores cannot be trusted it passes more, up to all, so `chosen` needs room for the list. */
int shortlist_plays(Evaluator *evaluator, const PlayList *list, Filter filter, GammonPrices prices,
                    Play *chosen);

/* Evaluates one board, for the side on roll. It moves the focus. */
Evaluation evaluate_position(Evaluator *evaluator, const Board *board);

void evaluator_destroy(Evaluator *evaluator); /* or NULL */
