#pragma once

#include "base/json/values.h"
#include "train/trainer.h"

/* One page that plots runs, and shows how the trainer's net plays the openings. Each of the `runs`
 * has a `name` and its list of `metrics`, and the first is the trainer's own. */
void write_report(const Trainer *trainer, json_t *runs, Buffer *out);
