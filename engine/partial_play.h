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

/* The legal play that the steps so far amount to, or NULL. */
const Play *partial_result(const PartialPlay *partial);
