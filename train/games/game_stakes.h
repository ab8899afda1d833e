/* What a game of self-play is played for, and the stakes that it teaches about.
 *
 * The main net's outputs do not depend on the stakes, so one look ahead serves them all. Nobody
 * really doubles: the game carries an equity for each state of the cube, as a search does. */
#pragma once

#include "eval/cube/valuation.h"

/* A game teaches the cube at none of these, at the first two, or at all three. */
enum { AT_MONEY, AT_JACOBY, AT_SCORE, MAX_VALUATIONS };

/* Side 0 is on roll at the start. */
typedef struct {
    int heads;                            /* that are taught: 1 or HEADS */
    int valuation_count;                  /* that are taught */
    Head played_for;                      /* by side 0 */
    Valuation valuations[MAX_VALUATIONS]; /* by the net that plays */
    Valuation student_valuation;          /* AT_SCORE, by the net that learns */
} GameStakes;

/* The two nets differ only while one copies the other. */
void draw_stakes(const Model *player, const Model *student, Random *random, GameStakes *stakes);

static inline Head head_of_side(const GameStakes *stakes, int side)
{
    return side == 0 ? stakes->played_for : head_flipped(stakes->played_for);
}
