/* Turning a net's evaluation of a board into cubeful equities, at some stakes. Each is the cube
 * formula's figure plus what the net has learned that it misses, kept within the laws of the cube.
 */
#pragma once

#include "eval/cube/cube.h"
#include "eval/net/model.h"

/* The stakes net's outputs for one state of the cube. The correction there is
 * the sum of weights[i] × max(traits[i] + offsets[i], 0), times trait_scale(). */
typedef struct {
    float offsets[TRAITS], weights[TRAITS];
} TraitReading;

/* All that depends on the stakes and the net, but not on the board. */
typedef struct {
    Stakes stakes;
    bool score_matters; /* the net knows the score, and these stakes are not plain money */
    Blend blends[2][CUBE_LEVELS];          /* [side][level] */
    TraitReading readings[2][CUBE_STATES]; /* [side][state], where someone can double */
} Valuation;

/* Without a model, only the formula and an evaluation's own corrections are used. */
void valuation_init(Valuation *valuation, const Stakes *stakes, const Model *model);

/* `side`'s chances if the game is played for the stakes of a level. */
static inline Chances chances_at_level(const Valuation *valuation, int side, int level,
                                       const Evaluation *evaluation)
{
    return valuation->score_matters ? blended(&valuation->blends[side][level], evaluation->chances)
                                    : evaluation->chances[HEAD_MONEY];
}

/* A position before the roll, and the cube states that its value is wanted for. */
typedef struct {
    Board board;
    int side;
    CubeStates states;
} Node;

/* The node's value if its side does not double now. The evaluation is for that side too. */
void value_without_search(const Valuation *valuation, const Node *node,
                          const Evaluation *evaluation, bool use_tables, CubefulValue *value);

/* The same by the formula alone, for OWNER_OWN with given chances and efficiency. */
void value_by_formula(const Stakes *stakes, CubeStates states, Chances chances, float efficiency,
                      CubefulValue *value);

/* Whether value_without_search() is exact, with the tables on. */
bool table_knows_equities(const Stakes *stakes, const Board *board);

/* In units of the level's swing. Like correction_scale(), it fades as the game is decided. */
static inline float trait_scale(float wins)
{
    return wins * (1 - wins);
}

float read_traits(const TraitReading *reading, const float traits[TRAITS]);

/* Whether the stakes net is asked about a state. It is not where nobody can double, nor where
 * the opponent surely will. */
bool is_learned_state(const Stakes *stakes, int side, CubeState state);
