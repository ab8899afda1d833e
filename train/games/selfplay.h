/* One game of a net against itself, turned into examples with TD(λ) targets. */
#pragma once

#include "train/games/episode.h"
#include "train/games/turn_loop.h"

/* Where the last turn's runner-up would have led. */
typedef struct {
    bool exists;
    SidedBoard at;
    Value ahead; /* from looking a turn ahead */
} Sibling;

/* All for the side on roll. */
typedef struct {
    SidedBoard at;
    Value value; /* the net's */
    Value error; /* the TD error: the value from looking a turn ahead, less the net's */
    Sibling sibling;
    bool teaches;
    Example example;
} Turn;

/* Scratch space for a game. */
typedef struct {
    Turn turns[MAX_TURNS + 1];
} Trajectory;

void self_play(Actor *actor, Trajectory *trajectory, Start start, Episode *episode);
