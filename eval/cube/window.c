#include "eval/cube/window.h"

#include "eval/cube/cube_action.h"

enum { STEPS = 1000 };

static void scale_to(float total, float *chances)
{
    float sum = chances[0] + chances[1] + chances[2];
    for (int size = 0; size < WIN_SIZES; size++)
        chances[size] = sum > 1e-6F ? chances[size] * total / sum : total * (float)(size == 0);
}

static CubeDecision decision_at(const Stakes *stakes, float efficiency, Chances chances, float wins)
{
    CubeState kept = cube_state(0, stakes->owner);
    CubefulValue value;
    scale_to(wins, chances.chance);
    scale_to(1 - wins, chances.chance + WIN_SIZES);
    estimate_equities(stakes, OWNER_OWN, with_doubles(stakes, OWNER_OWN, 1U << kept), efficiency,
                      (Evaluation){chances}, &value);
    return cube_decision(stakes, chances, value.equity[kept],
                         value.equity[after_double(OWNER_OWN, kept)], 0);
}

DoublingWindow doubling_window(const Stakes *stakes, const Board *board, Chances chances)
{
    DoublingWindow window = {1};
    float efficiency = cube_efficiency(board);
    for (int step = 0; step <= STEPS; step++) {
        float wins = (float)step / STEPS;
        CubeDecision decision = decision_at(stakes, efficiency, chances, wins);
        if (should_take(&decision))
            window.take_point = 1 - wins;
        if (should_double(&decision)) {
            window.opens = window.is_open ? window.opens : wins;
            window.closes = wins;
            window.is_open = true;
        }
    }
    return window;
}
