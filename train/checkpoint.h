/* A run's whole state in one atomic file, apart from the replay buffer, which soon refills. */
#pragma once

#include "train/trainer.h"

bool checkpoint_save(const Trainer *trainer, const char *path, Error *error);
Trainer *checkpoint_load(const char *path, int threads, Error *error);
Trainer *checkpoint_unpack(Reader *reader, int threads, Error *error);
