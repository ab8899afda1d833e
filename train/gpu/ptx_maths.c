/* What the kernels need of the C library, which a GPU does not have. */
#ifdef __NVPTX__
#include <math.h>

float logf(float x)
{
    return __nvvm_lg2_approx_f(x) * (float)M_LN2;
}
#endif
