/* From the command line to a trainer that is ready for its next step. */
#pragma once

#include "apps/support/command.h"
#include "apps/train/run_folder.h"

typedef struct {
    char out[MAX_FIELD_TEXT], from[MAX_FIELD_TEXT], file[MAX_FIELD_TEXT], score[MAX_FIELD_TEXT];
    char teacher[MAX_FIELD_TEXT], starts[MAX_FIELD_TEXT];
    TextList overlays;
    Budget budget;
    int preset;
    bool resume, overwrite, has_checkpoint_every;
    double checkpoint_every;
    const Cluster *cluster;
} RunOptions;

bool read_run_options(Invocation *invocation, RunOptions *options, Error *error);

/* Opens the folder too. Returns NULL on failure. */
Trainer *prepare_run(const Invocation *invocation, const RunOptions *options, RunFolder *folder,
                     Error *error);
