/* The states that the cube can be in. A search carries an equity for each, because one tree of
 * plays serves them all. */
#pragma once

#include "eval/cube/stakes.h"

/* A level and an owner, as one number. The owner is a side of the Stakes, or OWNER_CENTRE. */
typedef int CubeState;
typedef uint32_t CubeStates; /* a set of them */

enum { OWNERS = 3, CUBE_STATES = CUBE_LEVELS * OWNERS };

#define FOR_EACH_STATE(state, set) FOR_EACH_POINT (state, set)

static inline CubeState cube_state(int level, int owner)
{
    return level * OWNERS + owner;
}

static inline int level_of(CubeState state)
{
    return state / OWNERS;
}

static inline int owner_of(CubeState state)
{
    return state % OWNERS;
}

static inline Owner owner_seen_by(int side, CubeState state)
{
    int owner = owner_of(state);
    return owner == OWNER_CENTRE ? OWNER_CENTRE : owner == side ? OWNER_OWN : OWNER_OPP;
}

static inline bool can_double(const Stakes *stakes, int side, CubeState state)
{
    return owner_of(state) != !side && level_of(state) < stakes->doubles_below[side];
}

static inline bool is_cube_live(const Stakes *stakes, CubeState state)
{
    return can_double(stakes, OWNER_OWN, state) || can_double(stakes, OWNER_OPP, state);
}

static inline bool is_under_jacoby(const Stakes *stakes, CubeState state)
{
    return stakes->jacoby && state == cube_state(0, OWNER_CENTRE);
}

static inline CubeState after_double(int side, CubeState state)
{
    return cube_state(level_of(state) + 1, !side);
}

/* Every state up to a level. Above the first, the cube is never centred. */
static inline CubeStates states_up_to(int top)
{
    CubeStates states = 1U << cube_state(0, OWNER_CENTRE);
    for (int level = 0; level <= top; level++)
        states |= 1U << cube_state(level, OWNER_OWN) | 1U << cube_state(level, OWNER_OPP);
    return states;
}

/* The states with the same owners, at level 0. */
static inline CubeStates at_first_level(CubeStates states)
{
    CubeStates owners = 0;
    for (; states != 0; states >>= OWNERS)
        owners |= states & ((1U << OWNERS) - 1);
    return owners;
}

/* Whether a side with access to the cube risks nothing by doubling. */
static inline bool has_free_double(const Stakes *stakes, CubeState state)
{
    int owner = owner_of(state);
    return (owner != OWNER_OPP && is_double_free(stakes, OWNER_OWN, level_of(state))) ||
           (owner != OWNER_OWN && is_double_free(stakes, OWNER_OPP, level_of(state)));
}

/* The level whose payoffs the checkers are played for: the next, if a free double is coming. */
static inline int level_played_for(const Stakes *stakes, CubeState state)
{
    return level_of(state) + has_free_double(stakes, state);
}

typedef struct {
    Chances chances;
    float equity[CUBE_STATES]; /* only those asked for are filled */
} CubefulValue;

/* The states, and those that `side` could double them to. */
CubeStates with_doubles(const Stakes *stakes, int side, CubeStates states);

/* Turns equities without a double into equities after the best cube action. */
void apply_cube_action(const Stakes *stakes, int side, CubeStates states, CubefulValue *value);
