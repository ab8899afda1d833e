#include "eval/evaluator.h"

#include "base/text.h"

int backends_available(Backend list[MAX_BACKENDS])
{
    const Kernels *kernels[MAX_KERNELS];
    int count = kernels_available(kernels);
    for (int i = 0; i < count; i++)
        list[i] = (Backend){kernels[i]->name, kernels[i]};
    list[count] = (Backend){"blas", NULL};
    return count + 1;
}

/* The kernels skip zeros and share work between siblings, which BLAS cannot: they measure faster
 * at every size of net and batch (`shesh-bench speed`). */
Backend backend_fastest(void)
{
    const Kernels *kernels = kernels_fastest();
    return (Backend){kernels->name, kernels};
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
