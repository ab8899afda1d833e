#include "train/gpu/open.h"

#ifdef SHESH_HAS_CUDA
#include "base/os/embed.h"

EMBED(KERNELS_IN_PTX, "kernels.ptx");

const Device *gpu_open(Error *error)
{
    return cuda_open(KERNELS_IN_PTX, error);
}
#else
const Device *gpu_open(Error *error)
{
    bad_input(error, "this shesh-train was built without GPU support: build it with "
                     "cmake -DSHESH_CUDA=ON");
    return NULL;
}
#endif
