/* The processes that share one run. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Every process makes the same calls in the same order. A lone process makes none. */
typedef struct {
    int rank, size;
    void (*add_to_first)(float *values, size_t count);
    void (*copy_from_first)(void *bytes, size_t size);
    void (*add_everywhere)(double *values, int count);
} Cluster;

static const Cluster ALONE = {.size = 1};

/* This process's part of `total` things, dealt from the last process back: the first has the
 * optimiser to run too. */
static inline int64_t cluster_share(const Cluster *cluster, int64_t total)
{
    return (total + cluster->rank) / cluster->size;
}

/* Which of the things is this process's nth. */
static inline int64_t cluster_item(const Cluster *cluster, int64_t nth)
{
    return nth * cluster->size + cluster->size - 1 - cluster->rank;
}
