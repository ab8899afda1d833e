/* One player's matches and mistakes, picked out of a list of summaries. It points into that list.
 */
#pragma once

#include "study/career/filter.h"

typedef struct {
    const Summary *summary;
    const PlayerSummary *own, *opp;
} PlayedMatch;

typedef struct {
    const Mistake *mistake;
    const PlayedMatch *match;
} PlayedMistake;

typedef struct {
    const char *name; /* its commonest spelling */
    int matches;
    int first_seen; /* orders the players with equally many matches */
} KnownPlayer;

typedef struct {
    TextList names; /* that are all the player's; with none, it is whoever played most */
    CareerFilter filter;
    bool needs_totals; /* and not only the mistakes */
} CareerQuery;

typedef struct {
    const char *player; /* the first of the names */
    TextList names;
    CareerFilter filter;
    KnownPlayer *players;    /* everybody in the summaries, the most frequent first */
    PlayedMatch *matches;    /* each once, by date, with the undated ones first */
    PlayedMistake *mistakes; /* the costliest first */
    int player_count, match_count, mistake_count;

    /* Matches that were left out: because another file had them, because the filter asks for dates,
     * and because the filter would have to split the totals of a summary of version 1. */
    int duplicates, undated, outdated;
} Career;

/* It takes out of the summaries what the filter does not pass, which may leave no match. Free the
 * career even on failure. */
bool career_find(Summary *summaries, int count, const CareerQuery *query, Career *career,
                 Error *error);
void career_free(Career *career);

/* How many of the first mistakes lose enough for the filter to list them. */
int listed_mistake_count(const Career *career);

bool is_same_name(const char *a, const char *b); /* people are not careful with capitals */

/* Of the mistake's match, and with no cube if its XGID says so. */
Rules mistake_rules(const PlayedMistake *played);
bool mistake_position(const PlayedMistake *played, Position *position, Error *error);
