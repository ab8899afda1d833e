/* A play made one step at a time, as on a screen. */
#pragma once

#include "engine/moves.h"

typedef struct {
    const PlayList *legal;
    Board start, board;
    int dice[MAX_STEPS]; /* still to play, highest first */
    int dice_left;
} PartialPlay;

/* `legal` holds the roll's plays. */
PartialPlay partial_begin(const Board *board, Dice dice, const PlayList *legal);

/* Takes the step, if it can be part of a legal play. */
bool partial_step(PartialPlay *partial, int from, int to);

/* The same, by its die. */
bool partial_play_die(PartialPlay *partial, int from, int die);

/* The steps that take one checker somewhere. */
typedef struct {
    int count;
    Step steps[MAX_STEPS];
} Route;

/* Lists a route to each place that the checker on `start` can reach, and returns how many. It
 * prefers fewer steps, and then steps that hit nothing. */
int partial_routes(const PartialPlay *partial, int start, Route routes[PLACES]);

/* The legal play that the steps so far amount to, or NULL. */
const Play *partial_result(const PartialPlay *partial);
