/* A rollout on disk, with every trial, so that it can be extended as if it had never stopped. */
#pragma once

#include "eval/rollout/rollout.h"

bool rollout_save(const Rollout *rollout, const Engine *engine, const char *path, Error *error);

/* Refuses a rollout that another net or match equity table made, unless that net was built into an
 * earlier release, where its owner cannot get at it. Free the rollout even on failure. */
bool rollout_load(Rollout *rollout, const Engine *engine, const char *path, Error *error);
bool rollout_unpack(Rollout *rollout, const Engine *engine, Reader *reader, Error *error);
