/* Games of self-play that go on side by side, a turn at a time, so that a judge has many plays to
 * look at together. */
#pragma once

#include "train/game_plan.h"
#include "train/gpu/judge.h"

typedef struct {
    GamePlan plan; /* its `start` moves on with the game */
    Buffer turns;
    Evaluation evaluation; /* of the position now, after the first turn */
    int first_question;
} Seat;

typedef struct {
    int seat;
    int spot;
    Episode episode; /* only the size of its examples is left */
} Ending;

typedef struct {
    Seat *seats;
    int seat_count;
    /* Of the last round. Those seats need a new game. */
    Ending *endings;
    int ending_count;
    Buffer examples;
} Lockstep;

/* What a thread plays with. Bear-offs are left to the actor, which has the tables. */
typedef struct {
    Judge *judge;
    Actor actor;
    PlayList legal;
    Episode episode;
} LockstepPlayer;

/* Free it even on failure. */
bool lockstep_create(Lockstep *group, int seats, Error *error);
void lockstep_free(Lockstep *group);

/* Plays one turn in every seat. */
bool lockstep_play_round(Lockstep *group, LockstepPlayer *player, Error *error);
