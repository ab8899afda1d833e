#include "eval/cube/stakes_inputs.h"

#include "base/common.h"

#include <math.h>

enum { PRICED_LEVELS = 3, TRIPLE_LEVELS = 2 }; /* counted from the cube as it stands */

/* Each side has these, the side on roll first. */
enum {
    INPUT_CAN_DOUBLE,
    INPUT_DOUBLE_IS_FREE,
    INPUT_CAN_REDOUBLE, /* after taking */
    INPUT_REDOUBLE_IS_FREE,
    INPUT_TAKE_POINT,
    INPUT_GAMMON_PRICES,
    INPUT_TRIPLE_PRICES = INPUT_GAMMON_PRICES + PRICED_LEVELS,
    INPUTS_PER_SIDE = INPUT_TRIPLE_PRICES + TRIPLE_LEVELS
};
enum { INPUT_JACOBY = 2 * INPUTS_PER_SIDE, INPUT_TRIPLE_ANYWHERE };
_Static_assert(INPUT_TRIPLE_ANYWHERE + 1 == STAKES_INPUTS, "the net takes them all");

/* What a win of one size adds to one of the size below. A price of 0 becomes -1, money's becomes
 * 0, and the huge ones of lopsided scores approach 1. A level out of reach has no price. */
static float squashed_price(const Stakes *stakes, int side, int level, int result)
{
    if (level > top_level(stakes))
        return -1;
    const float *payoffs = stakes->payoffs[side][level];
    float price = (payoffs[result] - payoffs[result - 1]) / swing_of(payoffs);
    return (price - 1) / (fabsf(price) + 1);
}

/* The winning chance that a take needs without gammons or a redouble, less money's quarter. */
static float take_point_from_money(const Stakes *stakes, int side, int level)
{
    const float money = 0.25F;
    if (level >= stakes->doubles_below[!side])
        return 0;
    const float *taken = stakes->payoffs[side][level + 1];
    float risk = stakes->payoffs[side][level][LOSE_SINGLE] - taken[LOSE_SINGLE];
    return CLAMP(risk / (2 * swing_of(taken)) / money - 1, -1, 1);
}

static void describe_side(const Stakes *stakes, int side, CubeState state, float *inputs)
{
    int level = level_of(state);
    inputs[INPUT_CAN_DOUBLE] = can_double(stakes, side, state);
    inputs[INPUT_DOUBLE_IS_FREE] = is_double_free(stakes, side, level);
    inputs[INPUT_CAN_REDOUBLE] = can_double(stakes, side, after_double(!side, state));
    inputs[INPUT_REDOUBLE_IS_FREE] = is_double_free(stakes, side, level + 1);
    inputs[INPUT_TAKE_POINT] = take_point_from_money(stakes, side, level);
    for (int i = 0; i < PRICED_LEVELS; i++)
        inputs[INPUT_GAMMON_PRICES + i] = squashed_price(stakes, side, level + i, WIN_GAMMON);
    for (int i = 0; i < TRIPLE_LEVELS; i++)
        inputs[INPUT_TRIPLE_PRICES + i] =
            stakes->triple == TRIPLE_OFF ? -1
                                         : squashed_price(stakes, side, level + i, WIN_BACKGAMMON);
}

void describe_stakes(const Stakes *stakes, int side, CubeState state, float inputs[STAKES_INPUTS])
{
    describe_side(stakes, side, state, inputs);
    describe_side(stakes, !side, state, inputs + INPUTS_PER_SIDE);
    inputs[INPUT_JACOBY] = is_under_jacoby(stakes, state);
    inputs[INPUT_TRIPLE_ANYWHERE] = stakes->triple == TRIPLE_ANYWHERE;
}
