/* Where a player loses equity, and whether that is changing. */
#pragma once

#include "study/career/habits.h"

/* A PR, and half the width of its 95% interval. Each is not a number if there is too little data.
 */
typedef struct {
    double pr, margin;
    int games; /* that they rest on */
} Rating;

/* How the later half of the matches compares with the earlier. */
typedef enum { CHANGE_UNKNOWN, CHANGE_UNCLEAR, CHANGE_BETTER, CHANGE_WORSE } RatingChange;

/* The losses in one kind of position, or by one kind of cube error. */
typedef struct {
    int kind; /* a GameType or a Verdict */
    const char *name;
    LossTally tally;
    double share_of_pr;
} LossGroup;

typedef struct {
    const KnownPlayer *player;
    int matches;
    LossTally own, opp;
} Opponent;

typedef struct {
    const Career *career;
    LossTally whole, checker, cube;
    Rating rating, earlier, later;
    RatingChange change;
    LossGroup kinds[GAME_TYPES], cube_errors[CUBE_ERRORS]; /* the costliest first */
    Opponent *opponents;                                   /* the most frequent first */
    int opponent_count;
    Habits habits;
} Profile;

bool profile_make(const Career *career, Profile *profile, Error *error);
void profile_free(Profile *profile);

/* The PR over the last tenth of the career's matches, and at least three, that end with this one.
 */
double trend_at(const Career *career, int index);
