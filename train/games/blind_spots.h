/* A search for the positions that the net misjudges most.
 *
 * A game with the dice averaged out is also one trial of a rollout with luck taken out. So the
 * games that teach the net about a position also tell whether it is still wrong there. */
#pragma once

#include "eval/position_kind.h"
#include "train/games/episode.h"

enum { SPOTS_OF_A_KIND = 256, NO_SPOT = -1 };

typedef struct {
    Board board;
    float gap; /* a moving average of the rollouts' equity less the net's */
    int trials;
} BlindSpot;

/* Each kind of position has places of its own, so that no kind crowds out the others. */
typedef struct {
    BlindSpot spots[POSITION_KINDS * SPOTS_OF_A_KIND];
    /* A moving average of new trials' gaps, signed so that one that agrees with its spot is
     * positive. It would be zero if the spots were only noise. */
    double confirmed_gaps[POSITION_KINDS];
    int64_t retrials[POSITION_KINDS];
} BlindSpots;

/* A blind spot, with its number in `*spot`; or else a neighbour of one, or a made-up position. */
Board blind_spots_draw(const BlindSpots *blind_spots, Random *random, int *spot);

/* Learns from any game. `spot` is the one that it began from, or NO_SPOT. */
void blind_spots_update(BlindSpots *blind_spots, int spot, const Episode *episode, Random *random);
