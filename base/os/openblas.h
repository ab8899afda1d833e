/* The functions of OpenBLAS that we call. */
#pragma once

#include "base/os/late_library.h"

#include <cblas.h>
#include <stddef.h>

#define OPENBLAS(function) LATE("libopenblas.so.0", function)

/* From LAPACK, which OpenBLAS includes. The last two are Fortran's string lengths. */
void ssyevd_(const char *job, const char *triangle, const int *size, float *matrix,
             const int *stride, float *values, float *work, const int *work_size, int *int_work,
             const int *int_work_size, int *status, size_t, size_t);

#define cblas_sgemm OPENBLAS(cblas_sgemm)
#define ssyevd_ OPENBLAS(ssyevd_)
#define openblas_get_corename OPENBLAS(openblas_get_corename)
#define openblas_get_parallel OPENBLAS(openblas_get_parallel)
#define openblas_get_num_threads OPENBLAS(openblas_get_num_threads)
#define openblas_set_num_threads OPENBLAS(openblas_set_num_threads)

/* Its own pool of work spaces. It is private on macOS, which does not enforce a limit on address
 * space, so there nothing needs to be taken in advance. */
#ifdef __APPLE__
static inline void *blas_memory_alloc(int position)
{
    (void)position;
    return NULL;
}

static inline void blas_memory_free(void *space)
{
    (void)space;
}
#else
void *blas_memory_alloc(int position);
void blas_memory_free(void *space);
#define blas_memory_alloc OPENBLAS(blas_memory_alloc)
#define blas_memory_free OPENBLAS(blas_memory_free)
#endif
