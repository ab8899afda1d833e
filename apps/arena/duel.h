/* The running result between two bots, from the first one's side. */
#pragma once

#include "apps/arena/starts.h"
#include "base/tally.h"
#include "eval/play/table.h"

typedef struct {
    int64_t wins[WIN_SIZES]; /* games, by size */
    int64_t doubles, takes, passes;
    Clock clock;
} BotStats;

/* Where two bots would choose differently, how much better the first one's choice rolls out. */
typedef struct {
    int64_t decisions, differing;
    double gain;
} Differences;

/* A pair of games or matches, dealt alike but with the seats swapped. */
typedef struct {
    int count;        /* 2, or 1 to finish an odd number */
    Match matches[2]; /* in match i, the first bot has seat i */
    double luck[2];   /* the first bot's */
    Clock clocks[2];  /* by bot */
    Differences differences;
    int kind; /* of its start, or NO_KIND */
} Round;

/* Intervals come from the spread between rounds, because a round's two games are not
 * independent. Each tally has one value for each round. */
typedef struct {
    int bots[2];
    int64_t played; /* games, or matches */
    int64_t games;
    Tally points_raw, wins_raw; /* per game; and per game or match */
    Tally adjusted;             /* less luck: points per game for money, else matches won */
    BotStats stats[2];
    Differences differences;
    Tally gain; /* of the differences, summed over each round */
    struct {
        int64_t played;
        Tally adjusted, points_raw;
    } kinds[MAX_START_KINDS];
} Duel;

void duel_add(Duel *duel, const Round *round);
void round_free(Round *round);

/* Wald's sequential test of two values for the edge: the adjusted mean, less its value for a
 * tie. Each kind of wrong verdict has a chance of 5%. */
typedef struct {
    double low, high;
} Hypotheses;

typedef enum { VERDICT_OPEN, VERDICT_LOW, VERDICT_HIGH, VERDICT_IDENTICAL } SprtVerdict;

double log_likelihood_ratio(const Duel *duel, bool is_match, Hypotheses hypotheses);
SprtVerdict duel_verdict(const Duel *duel, bool is_match, Hypotheses hypotheses);

/* A least-squares fit to a full round robin: the bot's edge over the average of the field. */
typedef struct {
    double edge, ci95;
} Rating;

Rating rate_bot(const Duel *duels, int duel_count, int bots, int bot, bool is_match);
