#pragma once

#include "api/views/json_game.h"
#include "train/trainer.h"

/* One page that plots a run, and shows how its net plays the openings. */
void write_report(const Trainer *trainer, const json_t *metrics, Buffer *out);
