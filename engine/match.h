/* A match, or a money session: who played, and each game. */
#pragma once

#include "engine/game.h"

enum { MAX_NAME = 128, MAX_TAGS = 32 };

/* A header line of a record, such as its date or site. */
typedef struct {
    char name[32], value[MAX_NAME];
} Tag;

typedef struct {
    char names[2][MAX_NAME]; /* by seat; seat 0 is a file's left column */
    int length;
    Rules rules;
    bool no_crawford;                   /* some records are of matches without the rule */
    bool states_jacoby, states_beavers; /* a record says whether they were in force */
    bool has_games_past_end; /* its file goes on after it was won, and the rest was not read */
    int tag_count;
    Tag tags[MAX_TAGS];
    Buffer games;
    Buffer comments; /* the texts of them all */
    CommentId comment, last_comment;
} Match;

static inline int match_game_count(const Match *match)
{
    return (int)(match->games.size / sizeof(Game));
}

static inline Game *match_game(const Match *match, int index)
{
    return (Game *)match->games.data + index;
}

static inline Game *match_last_game(const Match *match)
{
    return match_game_count(match) > 0 ? match_game(match, match_game_count(match) - 1) : NULL;
}

void match_set_name(Match *match, int seat, const char *name);

/* Tags past the limit are dropped. A missing tag reads as "". */
void match_set_tag(Match *match, const char *name, const char *value);
const char *match_tag(const Match *match, const char *name);

typedef struct {
    char text[16];
} DateText;

/* Such as 2026-01-31, or "" if no tag has a date that begins with its year. */
DateText match_date(const Match *match);

/* The highest value that the cube was turned or offered to; 1 if it was never used. */
int match_highest_cube(const Match *match);

/* Changes the rules of every position in it. */
void match_set_rules(Match *match, Rules rules);

/* For seat 0, after every finished game. */
Score match_score(const Match *match);

/* Begins a game at this score. Earlier pointers to games become invalid. */
Game *match_add_game(Match *match, Score score, Error *error);
void match_free(Match *match);
