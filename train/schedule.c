#include "train/schedule.h"

#include "base/common.h"

enum { RISING_STEPS = 100 };           /* the rate climbs from 0 over a leg's first steps */
static const double LAST_RATE = 0.005; /* and falls in a line to this share of its peak */

const Field SCHEDULE_FIELDS[] = {
    {"games", FIELD_INT64, offsetof(Schedule, games), .high = 1e15},
    {"positions", FIELD_INT64, offsetof(Schedule, positions), .high = 1e15},
    {"steps", FIELD_INT64, offsetof(Schedule, steps), .high = 1e15},
    {"seconds", FIELD_REAL, offsetof(Schedule, seconds), .high = 1e15},
    {"cpu-seconds", FIELD_REAL, offsetof(Schedule, cpu_seconds), .high = 1e15},
    {"warm-up-until", FIELD_INT64, offsetof(Schedule, warm_up_until), .high = 1e15},
    {"leg-games", FIELD_INT64, offsetof(Schedule, leg.games), .high = 1e15},
    {"leg-seconds", FIELD_REAL, offsetof(Schedule, leg.seconds), .high = 1e15},
    {"games-before-leg", FIELD_INT64, offsetof(Schedule, before_leg.games), .high = 1e15},
    {"seconds-before-leg", FIELD_REAL, offsetof(Schedule, before_leg.seconds), .high = 1e15},
    {"steps-before-leg", FIELD_INT64, offsetof(Schedule, steps_before_leg), .high = 1e15},
    {0},
};

void schedule_begin_leg(Schedule *schedule, Budget budget)
{
    schedule->leg = budget;
    schedule->before_leg = (Budget){.games = schedule->games, .seconds = schedule->seconds};
    schedule->steps_before_leg = schedule->steps;
}

double schedule_share(const Schedule *schedule)
{
    Budget leg = schedule->leg;
    double games = (double)(schedule->games - schedule->before_leg.games);
    double seconds = schedule->seconds - schedule->before_leg.seconds;
    double of_games = leg.games > 0 ? games / (double)leg.games : 0;
    double of_time = leg.seconds > 0 ? seconds / leg.seconds : 0;
    return MIN(MAX(of_games, of_time), 1);
}

int64_t schedule_games_left(const Schedule *schedule)
{
    if (schedule->leg.games == 0)
        return INT64_MAX;
    return schedule->before_leg.games + schedule->leg.games - schedule->games;
}

double schedule_rate(const Schedule *schedule)
{
    double rising = (double)(schedule->steps - schedule->steps_before_leg + 1) / RISING_STEPS;
    double falling = 1 - (1 - LAST_RATE) * schedule_share(schedule);
    return MIN(rising, 1) * falling;
}
