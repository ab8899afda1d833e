/* Measuring a net as it trains. Nothing here reaches the learner. */
#pragma once

#include "cli/support/json.h"
#include "cli/support/reference.h"
#include "train/trainer.h"

typedef struct {
    Model *opponent;     /* the default net */
    Reference reference; /* may be empty */
    Schedule last;       /* at the previous measurement */
} Gauge;

/* `reference_path` may be empty. Close it even on failure. */
bool gauge_open(Gauge *gauge, const char *reference_path, Error *error);
void gauge_close(Gauge *gauge);

/* One line of metrics, or NULL. */
json_t *gauge_measure(Gauge *gauge, const Trainer *trainer, Error *error);
