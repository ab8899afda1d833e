/* Where a run stands. It goes in legs: each has a budget, over which the learning rate rises and
 * falls once. */
#pragma once

#include "base/fields.h"

/* Whichever runs out first; 0 for no limit. */
typedef struct {
    int64_t games;
    double seconds;
} Budget;

typedef struct {
    int64_t games, positions, steps;
    double seconds, cpu_seconds;
    int64_t warm_up_until; /* in games */
    Budget leg, before_leg;
    int64_t steps_before_leg;
} Schedule;

extern const Field SCHEDULE_FIELDS[];

void schedule_begin_leg(Schedule *schedule, Budget budget);

/* How much of the leg is done, from 0 to 1. */
double schedule_share(const Schedule *schedule);
int64_t schedule_games_left(const Schedule *schedule);

/* As a share of the highest rate. */
double schedule_rate(const Schedule *schedule);
