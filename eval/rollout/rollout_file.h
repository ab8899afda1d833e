/* A rollout on disk or in shares, with every trial, so that it can be extended or merged as if it
 * had been one run. */
#pragma once

#include "eval/rollout/rollout.h"

/* A checksum of the net and the match equity table. */
int64_t engine_fingerprint(const Engine *engine);

bool rollout_save(const Rollout *rollout, const Engine *engine, const char *path, Error *error);

/* Refuses a rollout that another net or match equity table made, unless that net was built into an
 * earlier release, where its owner cannot get at it. Free the rollout even on failure. */
bool rollout_load(Rollout *rollout, const Engine *engine, const char *path, Error *error);
bool rollout_unpack(Rollout *rollout, const Engine *engine, Reader *reader, Error *error);

/* For a rollout that has played its whole part. */
bool set_rollout_share(json_t *answer, const Rollout *rollout, const Engine *engine, Error *error);

/* As join_shares(). `met` gets the table that they were played with. Free the rollout even on
 * failure. */
bool rollout_merge(const json_t *shares, bool is_partial, Rollout *rollout, Met *met, Error *error);
