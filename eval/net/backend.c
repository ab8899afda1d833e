#include "eval/net/backend.h"

#include "base/text.h"
#include "eval/lookup.h"

static Backend backend_of(const Kernels *kernels)
{
    return (Backend){
        .name = kernels->name, .create = quantised_evaluator_create, .kernels = kernels};
}

int backends_available(Backend list[MAX_BACKENDS])
{
    const Kernels *kernels[MAX_KERNELS];
    int count = kernels_available(kernels);
    for (int i = 0; i < count; i++)
        list[i] = backend_of(kernels[i]);
    if (BLAS)
        list[count++] =
            (Backend){.name = "blas", .create = float_evaluator_create, .multiplier = BLAS};
    return count;
}

/* Vector kernels skip zeros and share work between siblings, which BLAS cannot, and measure several
 * times faster (`shesh-bench speed`). Without them, plain C keeps the answers identical. */
Backend backend_fastest(void)
{
    return backend_of(kernels_fastest());
}

bool backend_find(const char *name, Backend *backend, Error *error)
{
    Backend list[MAX_BACKENDS];
    const char *names[MAX_BACKENDS + 2] = {"auto"};
    int count = backends_available(list);
    for (int i = 0; i < count; i++)
        names[i + 1] = list[i].name;
    int index = 0;
    if (!parse_word(name, names, &index, error))
        return failed_in(error, "no such back end on this processor");
    *backend = index == 0 ? backend_fastest() : list[index - 1];
    return true;
}

Evaluator *evaluator_create(const Model *model, Backend backend, Error *error)
{
    if (backend.kernels && model->needs_floats)
        backend.create = float_evaluator_create;
    Evaluator *net = backend.create(model, &backend, error);
    if (backend.outside) /* it looks in the tables itself, and has a cache that suits batches */
        return net;
    Evaluator *evaluator = net ? lookup_evaluator_create(net, error) : NULL;
    if (evaluator)
        evaluator->reset(evaluator, usual_conditions(model));
    return evaluator;
}
