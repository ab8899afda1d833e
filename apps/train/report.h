#pragma once

#include "api/views/json_game.h"
#include "train/trainer.h"

enum { MAX_CURVES = 9 };

/* The metrics of runs to draw together, each a list with an object for each checkpoint. The first
 * is this run's. */
typedef struct {
    int count;
    const char *names[MAX_CURVES];
    json_t *metrics[MAX_CURVES];
} Curves;

/* One page that plots a run, and shows how its net plays the openings. */
void write_report(const Trainer *trainer, const Curves *curves, Buffer *out);
