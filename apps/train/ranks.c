#include "apps/train/ranks.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_one_of_many(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    size = size ? size : getenv("PMI_SIZE");
    return size && strcmp(size, "1") != 0;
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

const Cluster *join_cluster(void)
{
    static Cluster cluster = {0, 1, add_to_first, copy_from_first, add_everywhere};
    if (is_one_of_many()) { /* starting MPI takes a while, and a lone process needs none */
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
        MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &cluster.size);
    }
    return &cluster;
}

void leave_cluster(void)
{
    if (is_one_of_many())
        MPI_Finalize();
}
#else
const Cluster *join_cluster(void)
{
    return is_one_of_many() ? NULL : &ALONE;
}

void leave_cluster(void)
{
}
#endif
