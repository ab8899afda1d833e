/* How far a net that learns the score is from its own rollouts, at a few scores. A precise figure
 * would take minutes, so each measurement adds a few positions to the latest hundred. */
#pragma once

#include "base/json/values.h"
#include "eval/rollout/gap.h"

enum { WATCHED_SCORES = 6, WATCHED_POSITIONS = 100 };

/* As `--away` takes them, but the first is "money". */
extern const char *const WATCHED_SCORE_NAMES[WATCHED_SCORES];

typedef struct {
    int64_t measured;                                /* positions so far */
    Tally trials[WATCHED_POSITIONS][WATCHED_SCORES]; /* a ring of the latest */
} ScoreGaps;

bool measure_score_gaps(ScoreGaps *gaps, const Engine *engine, int threads, int positions,
                        Error *error);

/* Each score's gap in equity at 0 plies: after double, take where that is the action, and
 * otherwise without a double. */
json_t *score_gaps_json(const ScoreGaps *gaps);
