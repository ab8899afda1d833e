#include "eval/cube/cube.h"

#include "eval/cube/cube_rule.h"

CubeStates with_doubles(const Stakes *stakes, int side, CubeStates states)
{
    CubeStates all = states;
    FOR_EACH_STATE (state, states)
        all |= can_double(stakes, side, state) ? 1U << after_double(side, state) : 0;
    return all;
}

/* It goes up from the lowest level, so the equity after a take is read before it is changed. */
void apply_cube_action(const Stakes *stakes, int side, CubeStates states, CubefulValue *value)
{
    FOR_EACH_STATE (state, states) {
        if (!can_double(stakes, side, state))
            continue;
        value->equity[state] = (float)equity_after_cube_action(
            value->equity[state], value->equity[after_double(side, state)],
            stakes->payoffs[side][level_of(state)][WIN_SINGLE], stakes->beavers);
    }
}
