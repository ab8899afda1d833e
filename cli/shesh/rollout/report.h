#pragma once

#include "eval/rollout.h"

void report_rollout(const Rollout *rollout, const Met *met, bool json);
