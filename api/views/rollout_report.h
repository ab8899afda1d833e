/* A rollout as JSON, and as text. */
#pragma once

#include "api/views/json_values.h"
#include "base/style.h"
#include "eval/rollout/rollout.h"

json_t *rollout_json(const Rollout *rollout, const Met *met);
void write_rollout(Page *out, const Rollout *rollout, const Met *met);
