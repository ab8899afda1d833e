/* Putting judged plays in order. */
#pragma once

#include "eval/search/tree.h"

/* Deeper plays first, then better ones. */
typedef struct {
    int count;
    JudgedPlay plays[MAX_PLAYS];
} Ranking;

static inline void copy_ranking(Ranking *to, const Ranking *from)
{
    to->count = from->count;
    memcpy(to->plays, from->plays, from->count * sizeof *from->plays);
}

static inline bool is_listed_before(const JudgedPlay *a, const JudgedPlay *b)
{
    return a->plies != b->plies ? a->plies > b->plies : a->equity > b->equity;
}

/* How much better the first play is. */
float gap_between_plays(const JudgedPlay *first, const JudgedPlay *second);

/* Best first, for plays of one depth. A tie in a race goes to the play that makes most progress. */
void sort_plays(const Board *board, JudgedPlay *plays, int count);

/* How many of the sorted plays the filter lets through. */
int plays_passing(const JudgedPlay *plays, int count, Filter filter);

/* Legal plays that a user named or made. */
typedef struct {
    const Play *plays;
    int count;
} NamedPlays;

static const NamedPlays NONE_NAMED = {0};

bool is_named_play(const Board *board, NamedPlays named, const Play *play);

/* Makes sure that a legal play is among the first `count`, and returns the new count. */
int include_play(const Board *board, Ranking *ranking, int count, const Play *play);

/* Where a legal play stands. */
int place_in_ranking(const Board *board, const Ranking *ranking, const Play *play);

/* Never negative, though a shallow judgement can stand above the best play's deeper one. */
float play_loss(const Ranking *ranking, int place);

/* Whether the play was judged less deeply than the best, so that its loss mixes two depths. */
bool is_loss_estimated(const Ranking *ranking, int place);
