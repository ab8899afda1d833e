#pragma once

#include "base/error.h"
#include "train/cluster.h"

/* The processes that mpirun or srun started, or this one alone. NULL if there are others that it
 * cannot join: each would otherwise train alone, in the same folder. */
const Cluster *join_cluster(Error *error);
void leave_cluster(void);
