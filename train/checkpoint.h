/* A run's whole state in one atomic file, apart from the replay buffer, which soon refills. */
#pragma once

#include "train/trainer.h"

bool checkpoint_save(const Trainer *trainer, const char *path, Error *error);
Trainer *checkpoint_load(const char *path, Parallelism parallelism, Error *error);

void checkpoint_pack(const Trainer *trainer, Buffer *out);
Trainer *checkpoint_unpack(Reader *reader, Parallelism parallelism, Error *error);

/* How the first process of a cluster starts the others, which need no shared folder. */
bool send_trainer(const Trainer *trainer, Error *error);
Trainer *receive_trainer(Parallelism parallelism, Error *error);
