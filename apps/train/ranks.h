#pragma once

#include "train/cluster.h"

/* The processes that mpirun started, or this one alone. NULL under mpirun in a build without MPI.
 */
const Cluster *join_cluster(void);
void leave_cluster(void);
