#include "eval/evaluator.h"

#include "base/text.h"
#include "nn/blas.h"

int backends_available(Backend list[MAX_BACKENDS])
{
    const Kernels *kernels[MAX_KERNELS];
    int count = kernels_available(kernels);
    for (int i = 0; i < count; i++)
        list[i] = (Backend){kernels[i]->name, kernels[i]};
#ifdef SHESH_HAS_BLAS
    list[count++] = (Backend){"blas", NULL, blas_multiply_layer};
#endif
    return count;
}

/* Vector kernels skip zeros and share work between siblings, which BLAS cannot, and measure several
 * times faster (`shesh-bench speed`). Without them, plain C keeps the answers identical. */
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
