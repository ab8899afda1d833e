/* Two bots at a board. */
#pragma once

#include "eval/play/bot.h"

/* Thinking time, over the decisions that had a choice. */
typedef struct {
    double seconds;
    int64_t decisions;
} Clock;

static inline void clock_add(Clock *clock, Clock more)
{
    clock->seconds += more.seconds;
    clock->decisions += more.decisions;
}

static inline double seconds_per_decision(Clock clock)
{
    return clock.decisions > 0 ? clock.seconds / (double)clock.decisions : 0;
}

typedef struct {
    Bot *bots[2]; /* by seat */
    const char *names[2];
    Clock clocks[2];
    const atomic_bool *cancelled; /* may be NULL */
} Table;

/* Asks a bot for its decision, on its clock. A fault's message names the bot and the position. */
bool ask_bot(Table *table, int seat, const Position *position, Deal deal, Action *action,
             Error *error);

/* Plays a whole match, or one money game, into an empty record that has its length and rules.
 * Unless `start` is NULL, the first game begins there, with seat 0 on roll. */
bool table_play(Table *table, Match *match, const Position *start, Deal deal, Error *error);
