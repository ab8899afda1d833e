/* Measuring a net as it trains. Nothing here reaches the learner. */
#pragma once

#include "apps/arena/reference.h"
#include "apps/train/score_gaps.h"
#include "eval/views/json_game.h"
#include "train/trainer.h"

typedef struct {
    Model *opponent;     /* the default net */
    Reference reference; /* may be empty */
    ScoreGaps score_gaps;
    Schedule last; /* at the previous measurement */
} Meter;

/* `reference_path` may be empty. Close it even on failure. */
bool meter_open(Meter *meter, const char *reference_path, Error *error);
void meter_close(Meter *meter);

/* One line of metrics, or NULL. */
json_t *meter_read(Meter *meter, const Trainer *trainer, Error *error);
