/* One player's matches and mistakes, picked out of a list of summaries. It points into that list.
 */
#pragma once

#include "study/career/summary.h"

typedef struct {
    const Summary *summary;
    const PlayerSummary *own, *opp;
} PlayedMatch;

typedef struct {
    const Mistake *mistake;
    const PlayedMatch *match;
} PlayedMistake;

typedef struct {
    const char *name;
    int matches;
    int first_seen; /* orders the players with equally many matches */
} KnownPlayer;

typedef struct {
    const char *player;
    KnownPlayer *players;    /* everybody in the summaries, the most frequent first */
    PlayedMatch *matches;    /* each once, by date, with the undated ones first */
    PlayedMistake *mistakes; /* the costliest first */
    int player_count, match_count, mistake_count;
    int duplicates; /* matches that were left out, because another file had them */
} Career;

/* With `player` empty, it is whoever played most. Free the career even on failure. */
bool career_find(const Summary *summaries, int count, const char *player, Career *career,
                 Error *error);
void career_free(Career *career);

bool is_same_name(const char *a, const char *b); /* people are not careful with capitals */

/* Of the mistake's match, and with no cube if its XGID says so. */
Rules mistake_rules(const PlayedMistake *played);
bool mistake_position(const PlayedMistake *played, Position *position, Error *error);
