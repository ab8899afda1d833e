#include "nn/learn/blas.h"

#include "base/common.h"
#include "base/os/openblas.h"

#include <pthread.h>

void blas_stay_in_caller(void)
{
    if (openblas_get_num_threads() != 1)
        openblas_set_num_threads(1);
}

const char *blas_overlooked_kernels(void)
{
#ifdef __x86_64__
    const char *chosen = openblas_get_corename();
    bool is_unknown = strcmp(chosen, "Prescott") == 0;
    if ((is_unknown || strcmp(chosen, "Zen") == 0 || strcmp(chosen, "Haswell") == 0) &&
        __builtin_cpu_supports("avx512vl"))
        return "SkylakeX";
    if (is_unknown && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return "Haswell";
#endif
    return NULL;
}

void blas_multiply(View a, View b, float keep, View result)
{
    cblas_sgemm(CblasRowMajor, a.transposed ? CblasTrans : CblasNoTrans,
                b.transposed ? CblasTrans : CblasNoTrans, a.rows, b.columns, a.columns, 1, a.data,
                a.stride, b.data, b.stride, keep, result.data, result.stride);
}

bool blas_eigenvectors(View matrix)
{
    int size = matrix.rows;
    int work_size = 1 + 6 * size + 2 * size * size;
    int int_work_size = 3 + 5 * size;
    float *work = allocate((size_t)work_size + size, sizeof(float));
    int *int_work = allocate(int_work_size, sizeof(int));
    int status = -1;
    if (work && int_work)
        ssyevd_("V", "L", &size, matrix.data, &matrix.stride, work + work_size, work, &work_size,
                int_work, &int_work_size, &status, 1, 1);
    free(work);
    free(int_work);
    return status == 0;
}

static void multiply_layer(Batch *batch, int layer, int first, int end)
{
    const Layer *shape = &batch->net->layers[layer];
    float *weights = batch->net->weights + phase_offset(shape, batch->features[first].phase);
    blas_stay_in_caller();
    blas_multiply(values_view(batch, layer, first, end),
                  view(weights, shape->inputs + 1, shape->width), 1,
                  sums_view(batch, layer, first, end));
}

/* OpenBLAS keeps a work space for each thread that is inside it, and if it cannot get one it tries
 * again for ever. So they are taken here, where a failure can be told, and left in its pool. */
enum { WORK_SPACE = 136 << 20, MOST_WORK_SPACES = 64 };
static pthread_mutex_t admitting = PTHREAD_MUTEX_INITIALIZER;
static int admitted, pooled;

static bool add_work_space(void)
{
    void *spaces[MOST_WORK_SPACES];
    void *volatile room = malloc(WORK_SPACE);
    if (!room)
        return false;
    free(room);
    int count = ++pooled;
    for (int i = 0; i < count; i++)
        spaces[i] = blas_memory_alloc(0);
    for (int i = 0; i < count; i++)
        blas_memory_free(spaces[i]);
    return true;
}

/* Its first call loads OpenBLAS, which must come before we look for room. */
static bool has_room_for_a_thread(Error *error)
{
    if (openblas_get_parallel() == OPENBLAS_SEQUENTIAL && admitted > 0)
        return failed(error,
                      "this OpenBLAS is the single-threaded build, which gives wrong products from "
                      "several threads: install libopenblas0-pthread, or give --threads 1");
    return admitted < pooled || pooled == MOST_WORK_SPACES || add_work_space() ||
           failed(error, "out of memory: OpenBLAS needs %d MB of address space for each thread",
                  WORK_SPACE >> 20);
}

static bool admit(Error *error)
{
    pthread_mutex_lock(&admitting);
    bool ok = has_room_for_a_thread(error);
    admitted += ok;
    pthread_mutex_unlock(&admitting);
    return ok;
}

static void dismiss(void)
{
    pthread_mutex_lock(&admitting);
    admitted--;
    pthread_mutex_unlock(&admitting);
}

const Multiplier *const BLAS = &(Multiplier){admit, dismiss, multiply_layer};
