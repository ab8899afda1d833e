/* An NVIDIA GPU as a Device. Each thread has a stream of its own. */
#include "nn/learn/device.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>
#include <stdatomic.h>

enum { BLOCK = 128 };

static cudaLibrary_t library;
static const char *_Atomic first_failure;

static bool check_that(bool ok, const char *cause)
{
    if (!ok)
        atomic_compare_exchange_strong(&first_failure, &(const char *){NULL}, cause);
    return ok;
}

static bool check(cudaError_t status)
{
    return check_that(status == cudaSuccess, cudaGetErrorString(status));
}

static bool check_blas(cublasStatus_t status)
{
    return check_that(status == CUBLAS_STATUS_SUCCESS, cublasGetStatusString(status));
}

static bool check_solver(cusolverStatus_t status)
{
    return check_that(status == CUSOLVER_STATUS_SUCCESS, "cuSOLVER failed");
}

static bool wait(Error *error)
{
    check(cudaStreamSynchronize(cudaStreamPerThread));
    return !first_failure || failed(error, "on the GPU: %s", first_failure);
}

static void copy(void *to, const void *from, size_t size)
{
    check(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, cudaStreamPerThread));
}

static void clear(void *memory, size_t size)
{
    check(cudaMemsetAsync(memory, 0, size, cudaStreamPerThread));
}

static void *allocate(size_t size)
{
    void *memory = NULL;
    if (check(cudaMalloc(&memory, size)))
        clear(memory, size);
    return memory;
}

static void *allocate_staging(size_t size)
{
    void *memory = NULL;
    check(cudaMallocHost(&memory, size));
    return memory;
}

static void release(void *memory)
{
    check(cudaFree(memory));
}

static void release_staging(void *memory)
{
    check(cudaFreeHost(memory));
}

static void launch(Kernel kernel, int items, void *arguments)
{
    cudaKernel_t entry = NULL;
    if (check(cudaLibraryGetKernel(&entry, library, kernel.name)))
        check(cudaLaunchKernel(entry, (dim3){(items + BLOCK - 1) / BLOCK, 1, 1},
                               (dim3){BLOCK, 1, 1}, (void *[]){arguments, &items}, 0,
                               cudaStreamPerThread));
}

static cublasHandle_t blas(cublasPointerMode_t scalars)
{
    static _Thread_local cublasHandle_t handle;
    if (!handle && check_blas(cublasCreate(&handle)))
        check_blas(cublasSetStream(handle, cudaStreamPerThread));
    check_blas(cublasSetPointerMode(handle, scalars));
    return handle;
}

static cudaDataType type_of(View matrix)
{
    return matrix.is_narrow ? CUDA_R_16F : CUDA_R_32F;
}

static cublasOperation_t operation_on(View matrix)
{
    return matrix.transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
}

/* cuBLAS stores matrices column by column, so it sees each one transposed. */
static void multiply(View a, View b, float keep, View result)
{
    check_blas(cublasGemmEx(blas(CUBLAS_POINTER_MODE_HOST), operation_on(b), operation_on(a),
                            b.columns, a.rows, a.columns, &(float){1}, b.data, type_of(b), b.stride,
                            a.data, type_of(a), a.stride, &keep, result.data, type_of(result),
                            result.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

static void add_up_sizes(const float *values, int count, float *total)
{
    check_blas(cublasSasum(blas(CUBLAS_POINTER_MODE_DEVICE), count, values, 1, total));
}

static bool eigenvectors(View matrix)
{
    static _Thread_local cusolverDnHandle_t handle;
    if (!handle && check_solver(cusolverDnCreate(&handle)))
        check_solver(cusolverDnSetStream(handle, cudaStreamPerThread));

    int size = matrix.rows;
    int work_size = 0;
    int status = -1;
    float *work = NULL; /* then the eigenvalues, and the status */
    if (!check_solver(cusolverDnSsyevd_bufferSize(handle, CUSOLVER_EIG_MODE_VECTOR,
                                                  CUBLAS_FILL_MODE_LOWER, size, matrix.data,
                                                  matrix.stride, NULL, &work_size)) ||
        !check(cudaMallocAsync((void **)&work, ((size_t)work_size + size + 1) * sizeof *work,
                               cudaStreamPerThread)))
        return false;
    int *told = (int *)(work + work_size + size);
    check_solver(cusolverDnSsyevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, size,
                                  matrix.data, matrix.stride, work + work_size, work, work_size,
                                  told));
    copy(&status, told, sizeof status);
    check(cudaFreeAsync(work, cudaStreamPerThread));
    return wait(&(Error){0}) && status == 0;
}

static const Device GPU = {
    .narrow_size = 2,
    .allocate = allocate,
    .allocate_staging = allocate_staging,
    .release = release,
    .release_staging = release_staging,
    .copy = copy,
    .clear = clear,
    .launch = launch,
    .multiply = multiply,
    .add_up_sizes = add_up_sizes,
    .eigenvectors = eigenvectors,
    .wait = wait,
};

const Device *cuda_open(const char *kernels, Error *error)
{
    cudaMemPool_t pool = NULL;
    if (check(cudaLibraryLoadData(&library, kernels, NULL, NULL, 0, NULL, NULL, 0)) &&
        check(cudaDeviceGetDefaultMemPool(&pool, 0))) /* it is to keep what it is given back */
        check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold,
                                      &(uint64_t){UINT64_MAX}));
    if (!first_failure)
        return &GPU;
    failed(error, "cannot use an NVIDIA GPU: %s", first_failure);
    return NULL;
}
