/* A driver's choices as reinforcement learning wants them: a fixed set of actions, each of which
 * plays one die or handles the cube, a mask of the legal ones, and an observation of fixed size. */
#pragma once

#include "eval/play/driver.h"

/* Action 6 × (point − 1) + (die − 1) plays a die from a point, or from the bar as 25. The cube's
 * actions follow, in the order of ActionKind: no double, double, take, pass and beaver. */
enum { FIRST_CUBE_ACTION = BAR * DIE_FACES, FIXED_ACTIONS = FIRST_CUBE_ACTION + ACTION_BEAVER + 1 };

/* Where each part of an observation begins. It is seen by the seat that decides. */
enum {
    OBSERVED_BOARD = 0,         /* two rows, as in a BoardArray */
    OBSERVED_DICE = 2 * PLACES, /* for each face, how many such dice are left to play */
    OBSERVED_MAY_DOUBLE = OBSERVED_DICE + DIE_FACES,
    OBSERVED_IS_DOUBLED,
    OBSERVED_CUBE,                      /* how many times it has been doubled */
    OBSERVED_OWNER,                     /* whether the seat owns it, and whether the other does */
    OBSERVED_AWAY = OBSERVED_OWNER + 2, /* the points that each needs; 0 for money */
    OBSERVED_CRAWFORD = OBSERVED_AWAY + 2,
    OBSERVATION_SIZE
};

enum { CHOICE_UNFINISHED = -1 };

/* Tries `actions` in the driver's decision, and sets `choice` to the one that they make. If they
 * make none yet, it fills in the observation and the mask of what may come next. */
bool try_actions(const Driver *driver, const uint8_t *actions, int count, int *choice,
                 float observation[OBSERVATION_SIZE], int8_t mask[FIXED_ACTIONS], Error *error);
