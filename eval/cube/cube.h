/* Cubeful equity. A search carries a value for each state that the cube could be in, because one
 * tree of plays serves them all. */
#pragma once

#include "eval/cube/stakes.h"

/* A level and an owner, as one number. */
typedef int CubeState;
typedef uint32_t CubeStates; /* a set of them */

enum { OWNERS = 3, CUBE_STATES = CUBE_LEVELS * OWNERS };

static inline CubeState cube_state(int level, int owner)
{
    return level * OWNERS + owner;
}

static inline int level_of(CubeState state)
{
    return state / OWNERS;
}

static inline bool can_double(const Stakes *stakes, int side, CubeState state)
{
    return state % OWNERS != !side && level_of(state) < stakes->doubles_below[side];
}

static inline CubeState after_double(int side, CubeState state)
{
    return cube_state(level_of(state) + 1, !side);
}

#define FOR_EACH_STATE(state, set) FOR_EACH_POINT (state, set)

typedef struct {
    Chances chances;
    float equity[CUBE_STATES]; /* only those asked for are filled */
} CubefulValue;

/* The states, and those that `side` could double them to. */
CubeStates with_doubles(const Stakes *stakes, int side, CubeStates states);

/* Turns equities without a double into equities after the best cube action. */
void apply_cube_action(const Stakes *stakes, int side, CubeStates states, CubefulValue *value);

/* How fully the cube's owner will be able to use it, from 0 to 1. */
float cube_efficiency(const Board *board);

/* Fills in the equities, without a double now, at any score or limit. */
void estimate_equities(const Stakes *stakes, int side, CubeStates states, float efficiency,
                       Evaluation evaluation, CubefulValue *value);

/* For the side on roll, without a double now and with no limit on the cube: from the two-sided
 * table where it knows, and else by the formula with the net's corrections. */
MoneyEquities money_equities(const Board *board, Evaluation evaluation, bool use_tables);

/* Whether money_equities() applies, and whether it would be exact. */
bool is_unlimited(const Stakes *stakes);
bool table_knows_equities(const Stakes *stakes, const Board *board);

/* Fills in the equities, where the stakes are unlimited. */
void spread_equities(const Stakes *stakes, int side, CubeStates states, MoneyEquities money,
                     CubefulValue *value);
