#include "apps/train/ranks.h"

#include "base/common.h"

static long number_in_environment(const char *name)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

/* A batch script also has SLURM_NTASKS, though it runs only once. */
static bool is_one_of_many(void)
{
    static const char *const SIZES[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    static const char *const RANKS[] = {"PMIX_RANK", "PMI_RANK", "SLURM_PROCID"};
    for (int i = 0; i < COUNT_OF(SIZES); i++)
        if (getenv(SIZES[i]))
            return number_in_environment(SIZES[i]) > 1;
    for (int i = 0; i < COUNT_OF(RANKS); i++)
        if (number_in_environment(RANKS[i]) > 0)
            return true;
    return getenv("SLURM_STEP_ID") && number_in_environment("SLURM_NTASKS") > 1;
}

#ifdef SHESH_HAS_MPI
#include <mpi.h>

static void add_to_first(float *values, size_t count)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Reduce(rank == 0 ? MPI_IN_PLACE : values, values, (int)count, MPI_FLOAT, MPI_SUM, 0,
               MPI_COMM_WORLD);
}

static void copy_from_first(void *bytes, size_t size)
{
    MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
}

static void add_everywhere(double *values, int count)
{
    MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static bool has_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMI_SIZE") || getenv("PMIX_NAMESPACE");
}

const Cluster *join_cluster(Error *error)
{
    static Cluster cluster = {0, 1, add_to_first, copy_from_first, add_everywhere};
    /* Starting MPI takes a while, and a lone process needs none. PMIx does not say if we are one.
     */
    if (has_launcher() && (is_one_of_many() || getenv("PMIX_NAMESPACE"))) {
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
        MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &cluster.size);
    }
    if (cluster.size > 1 || !is_one_of_many())
        return &cluster;
    return null_because(
        bad_input(error, "this is one of several tasks, but MPI cannot join them: start them with "
                         "mpirun, or with srun --mpi=pmix"));
}

void leave_cluster(void)
{
    int has_started = false;
    MPI_Initialized(&has_started);
    if (has_started)
        MPI_Finalize();
}
#else
const Cluster *join_cluster(Error *error)
{
    if (!is_one_of_many())
        return &ALONE;
    return null_because(
        bad_input(error, "this is one of several tasks, but this build has no MPI: install "
                         "libopenmpi-dev and build again"));
}

void leave_cluster(void)
{
}
#endif
