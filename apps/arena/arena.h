/* Duels and round robins on all cores. A seed gives the same games on any number of threads. */
#pragma once

#include "apps/arena/bot_spec.h"
#include "apps/arena/starts.h"
#include "eval/share.h"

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
    Part part;                    /* of each duel's rounds */
} ArenaPlan;

static inline int64_t rounds_of_each_duel(const ArenaPlan *plan)
{
    return (plan->games + 1) / ROUND_LENGTH;
}

/* Each duel's games, or matches, that come before the plan's part, and those up to its end. */
static inline int64_t games_before_part(const ArenaPlan *plan)
{
    return ROUND_LENGTH * part_first(plan->part, rounds_of_each_duel(plan));
}

static inline int64_t games_to_end_of_part(const ArenaPlan *plan)
{
    return MIN(ROUND_LENGTH * part_end(plan->part, rounds_of_each_duel(plan)), plan->games);
}

typedef struct Arena Arena;

struct Arena {
    ArenaPlan plan;
    int bot_count;
    const BotSpec *bots;
    /* Called in order after each round is counted, with its `count` matches; may be NULL. */
    bool (*after_round)(const Arena *arena, const Duel *duel, const Match *matches, int count,
                        Error *error);
    void *context;
    Buffer *rounds; /* gets each Round, in order; may be NULL */

    int duel_count;
    Duel duels[MAX_DUELS];
};

/* Begins a duel for each pair of bots. arena_run() does this itself. */
void arena_pair_bots(Arena *arena);

/* After a fault or a cancellation, the duels hold every round that was finished before it. */
bool arena_run(Arena *arena, Error *error);

static inline int64_t arena_played(const Arena *arena)
{
    int64_t played = 0;
    for (int i = 0; i < arena->duel_count; i++)
        played += arena->duels[i].played;
    return played;
}
