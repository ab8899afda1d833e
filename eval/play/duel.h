/* The running result between two players, from the first one's side, for the arena and the library.
 *
 * A duel is played in rounds. A round is two games or matches with the same dice, in which the
 * first player has seat 0 and then seat 1. */
#pragma once

#include "base/tally.h"
#include "eval/play/table.h"

enum { ROUND_LENGTH = 2 };

/* Rounds that begin from given positions are also counted by the kind of position. */
enum { MAX_START_KINDS = 64, NO_KIND = -1 };

typedef struct {
    int64_t wins[WIN_SIZES]; /* games, by size */
    int64_t doubles, takes, passes;
    Clock clock;
} BotStats;

static inline int64_t wins_of_at_least(const BotStats *stats, int size)
{
    int64_t wins = 0;
    for (; size <= BACKGAMMON; size++)
        wins += stats->wins[size - SINGLE];
    return wins;
}

/* Where two bots would choose differently, how much better the first one's choice rolls out. */
typedef struct {
    int64_t decisions, differing;
    double gain;
} Differences;

/* Sums over a round, for the first player. */
typedef struct {
    int kind;   /* of its start, or NO_KIND */
    int played; /* games, or matches; and so the first player's seat in the next one */
    int games;
    double points, wins;
    double luck;       /* in points for money, and otherwise in matches won */
    BotStats stats[2]; /* by player */
    Differences differences;
} Round;

/* Counts a finished match or money game. Its luck is not judged if `referee` is NULL. */
void round_add(Round *round, const Match *match, Searcher *referee, int luck_plies);

/* For seat 0, in points or in match winning chance. */
double luck_of_match(Searcher *referee, const Match *match, int plies);

/* Intervals come from the spread between rounds, because a round's two games are not
 * independent. Each tally has one value for each round. */
typedef struct {
    int bots[2];    /* their numbers in a round robin */
    bool is_match;  /* and not for money */
    int64_t played; /* games, or matches */
    int64_t games;
    Tally points_raw; /* per game */
    Tally wins_raw;   /* per game, or per match */
    Tally adjusted;   /* duel_raw(), less luck */
    BotStats stats[2];
    Differences differences;
    Tally gain; /* of the differences, summed over each round */
    struct {
        int64_t played;
        Tally adjusted, points_raw;
    } kinds[MAX_START_KINDS];
} Duel;

/* A last round may have only one game or match. */
void duel_add(Duel *duel, const Round *round);

/* What a duel is about: points a game for money, and otherwise the share of matches won. */
static inline const Tally *duel_raw(const Duel *duel)
{
    return duel->is_match ? &duel->wins_raw : &duel->points_raw;
}

/* Wald's sequential probability ratio test (SPRT) decides between two values for the edge, which
 * is the adjusted mean less its value for a tie. */
typedef struct {
    double low, high;
} Hypotheses;

typedef enum { VERDICT_OPEN, VERDICT_LOW, VERDICT_HIGH, VERDICT_IDENTICAL } SprtVerdict;

double log_likelihood_ratio(const Duel *duel, Hypotheses hypotheses);
SprtVerdict duel_verdict(const Duel *duel, Hypotheses hypotheses);

typedef struct {
    double edge, ci95;
} Rating;

/* A least-squares fit to a full round robin: the bot's edge over the average of the field. */
Rating rate_bot(const Duel *duels, int duel_count, int bot_count, int bot);

/* The differences' total gain, spread over so many decisions. */
Rating gain_per_decision(const Duel *duel, int64_t decisions);
