/* Duels and round robins on all cores. A seed gives the same games on any number of threads. */
#pragma once

#include "apps/arena/bot_spec.h"
#include "apps/arena/starts.h"

enum { MAX_BOTS = 16, MAX_DUELS = MAX_BOTS * (MAX_BOTS - 1) / 2 };

typedef struct {
    Rules rules;
    int match_length;
    int64_t games; /* or matches, in each duel */
    uint64_t seed;
    int threads;
    bool no_duplicate; /* the second game of a round has fresh dice */
    bool no_luck;
    int luck_plies;
    int difference_trials; /* 0 not to judge differences */
    bool stops_at_verdict; /* of the sequential test */
    Hypotheses hypotheses;
    const StartList *starts;      /* one for each round in turn; NULL for the usual start */
    Engine referee;               /* judges luck and differences */
    const atomic_bool *cancelled; /* may be NULL */
} ArenaPlan;

typedef struct Arena Arena;

struct Arena {
    ArenaPlan plan;
    int bot_count;
    const BotSpec *bots;
    /* Called in order after each round is counted, with its `count` matches; may be NULL. */
    bool (*after_round)(const Arena *arena, const Duel *duel, const Match *matches, int count,
                        Error *error);
    void *context;

    int duel_count;
    Duel duels[MAX_DUELS];
};

/* After a fault or a cancellation, the duels hold every round that was finished before it. */
bool arena_run(Arena *arena, Error *error);

static inline int64_t arena_played(const Arena *arena)
{
    int64_t played = 0;
    for (int i = 0; i < arena->duel_count; i++)
        played += arena->duels[i].played;
    return played;
}
