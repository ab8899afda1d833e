/* The ways to run a model. */
#pragma once

#include "eval/evaluator.h"
#include "eval/net/model.h"
#include "nn/batch.h"

enum { MAX_BACKENDS = MAX_KERNELS + 1 };

typedef struct Backend Backend;
typedef struct OutsideNet OutsideNet;

struct Backend {
    const char *name;
    Evaluator *(*create)(const Model *model, const Backend *backend, Error *error);
    const Kernels *kernels;       /* for 16 bits */
    const Multiplier *multiplier; /* for floats; NULL for a batch's own */
    OutsideNet *outside;          /* for a user's function */
};

/* Lists the back ends that this machine can run, and returns how many. */
int backends_available(Backend list[MAX_BACKENDS]);
Backend backend_fastest(void);
bool backend_find(const char *name, Backend *backend, Error *error);

static inline Conditions usual_conditions(const Model *model)
{
    return (Conditions){.triple = model->notes.rules.triple, .use_tables = true};
}

/* The back end's evaluator, with the tables and a cache in front of it. It starts with the usual
 * conditions. */
Evaluator *evaluator_create(const Model *model, Backend backend, Error *error);

Evaluator *quantised_evaluator_create(const Model *model, const Backend *backend, Error *error);
Evaluator *float_evaluator_create(const Model *model, const Backend *backend, Error *error);
