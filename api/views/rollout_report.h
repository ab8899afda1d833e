/* A rollout as JSON, and as text. */
#pragma once

#include "base/json.h"
#include "base/style.h"
#include "eval/rollout/rollout.h"

json_t *rollout_json(const Rollout *rollout, const Met *met);
void write_rollout(Page *out, const Rollout *rollout, const Met *met);
