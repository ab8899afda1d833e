/* A position's value at all the stakes that a game teaches, and how values pass back a turn. */
#pragma once

#include "train/games/game_stakes.h"

/* Higher cubes are rare, and are like lower ones at other scores. */
enum { TOP_TAUGHT_LEVEL = 2, TAUGHT_STATES = (TOP_TAUGHT_LEVEL + 1) * OWNERS };

/* For the side on roll, if it does not double now. It may also be a difference of two values. */
typedef struct {
    Chances chances[HEADS];
    float equities[MAX_VALUATIONS][TAUGHT_STATES];
} Value;

static inline void value_add(Value *sum, float weight, const Value *value)
{
    for (Head head = 0; head < HEADS; head++)
        chances_add(&sum->chances[head], weight, value->chances[head]);
    for (int which = 0; which < MAX_VALUATIONS; which++)
        for (CubeState state = 0; state < TAUGHT_STATES; state++)
            sum->equities[which][state] += weight * value->equities[which][state];
}

static inline CubeStates taught_states(const Stakes *stakes)
{
    int top = top_level(stakes);
    return states_up_to(top < TOP_TAUGHT_LEVEL ? top : TOP_TAUGHT_LEVEL);
}

/* A board, and which side of the GameStakes is on roll there. */
typedef struct {
    Board board;
    int side;
} SidedBoard;

/* As value_without_search(), from an evaluation under the standard triple rule. */
void value_at_stakes(const Valuation *valuation, const Node *node, const Evaluation *evaluation,
                     CubefulValue *value);

/* The evaluation is for the side on roll. */
Value value_of_evaluation(const GameStakes *stakes, const SidedBoard *at,
                          const Evaluation *evaluation);

/* Of a roll, if the best of these plays is made for each head and each state of the cube, and the
 * opponent may then double. */
Value value_of_best_plays(const GameStakes *stakes, const SidedBoard *at, const Play *plays,
                          const Evaluation *evaluations, int count);

/* What a small `change` in `value` does to the value of the play that led there. The side on roll
 * may double first, and the result is seen by the other side. */
Value change_a_turn_before(const GameStakes *stakes, int side, const Value *value,
                           const Value *change);

/* Which evaluation has the highest equity for a head, once each has had normal noise added. */
int best_evaluation(const Evaluation *evaluations, int count, Head head, float noise,
                    Random *random);

static inline float equity_for_head(const Chances chances[HEADS], Head head)
{
    return expected_payoff(chances[head], HEAD_PAYOFFS[head]);
}
