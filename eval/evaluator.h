/* Appraisals without looking ahead, from the rules, the bear-off tables or the net.
 * An evaluator is one thread's scratch space; the model behind it is shared. */
#pragma once

#include "eval/appraisal.h"
#include "eval/float_nets.h"

enum { MAX_BACKENDS = MAX_KERNELS + 1 };

typedef struct {
    const char *name;
    const Kernels *kernels; /* for the quantised nets, */
    Multiply *multiply;     /* or else this, in floats */
} Backend;

/* Those that this machine can run. Returns how many. */
int backends_available(Backend list[MAX_BACKENDS]);
Backend backend_fastest(void);
bool backend_find(const char *name, Backend *backend, Error *error);

/* At most `count` plays, and none more than `margin` of equity behind the best. */
typedef struct {
    int count;
    float margin;
} Filter;

/* What a gammon adds to a win or a loss, where winning instead of losing adds 2. */
typedef struct {
    float won, lost;
} GammonPrices;

typedef struct Evaluator Evaluator;

Evaluator *evaluator_create(const Model *model, Backend backend, Error *error);
void evaluator_destroy(Evaluator *evaluator);

/* It starts with the model's own triple rule, the tables on, and money prices. */
void evaluator_set_rules(Evaluator *evaluator, Triple triple, bool use_tables);
void evaluator_set_prices(Evaluator *evaluator, GammonPrices prices);

/* Drops all that it remembers; needed after the model's weights change. */
void evaluator_forget(Evaluator *evaluator);

/* Sets the board whose plays the next two functions are given. Siblings share its first layer. */
void evaluator_focus(Evaluator *evaluator, const Board *board);

/* Copies the plays that the pruning net lets through to `chosen`, and returns how many. */
int shortlist_plays(Evaluator *evaluator, const PlayList *list, Filter filter, Play *chosen);

/* For the side that makes the plays. */
void evaluate_plays(Evaluator *evaluator, const Play *plays, int count, Appraisal *appraisals);

/* For the side on roll. It moves the focus. */
Appraisal evaluate_position(Evaluator *evaluator, const Board *board);
