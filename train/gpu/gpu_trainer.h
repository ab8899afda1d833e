/* A trainer's steps, taken on a Device. The processor only lists the plays and makes the moves.
 * Each step learns from one batch, and plays one turn of batch / reuse games. */
#pragma once

#include "train/trainer.h"

typedef struct GpuTrainer GpuTrainer;

/* The trainer has no teacher and no cluster, and outlives it. */
GpuTrainer *gpu_trainer_create(Trainer *trainer, const Device *device, Error *error);
void gpu_trainer_destroy(GpuTrainer *gpu); /* or NULL */

bool gpu_trainer_step(GpuTrainer *gpu, Error *error);

/* Brings the trainer's model and learner up to date, so that they can be saved. */
bool gpu_trainer_hand_back(const GpuTrainer *gpu, Error *error);
