#include "eval/cube/window.h"

#include "base/common.h"
#include "eval/cube/janowski.h"
#include "eval/cube/valuation.h"

/* The winning chance is tried in steps of this size. */
static const float STEP = 0.001F;
enum { STRIDE = 16 }; /* steps that a walk takes at once, while nothing changes */

/* The cube decision as a function of the winning chance. It is the cube formula plus a correction,
 * which makes it agree with the real decision at the real winning chance. */
typedef struct {
    const Stakes *stakes;
    float efficiency;
    const CubeDecision *real;
    float wins;                   /* the real winning chance */
    float no_double, double_take; /* the real equities, less the formula's */
} Curve;

/* Scales one side's three chances so that they add up to `total`. */
static void scale_to(float total, float *chances)
{
    float sum = chances[0] + chances[1] + chances[2];
    for (int size = 0; size < WIN_SIZES; size++)
        chances[size] = sum > 1e-6F ? chances[size] * total / sum : total * (float)(size == 0);
}

static CubeDecision by_formula(const Stakes *stakes, float efficiency, Chances chances, float wins)
{
    CubeState kept = cube_state(0, stakes->owner);
    CubefulValue value;
    scale_to(wins, chances.chance);
    scale_to(1 - wins, chances.chance + WIN_SIZES);
    value_by_formula(stakes, with_doubles(stakes, OWNER_OWN, 1U << kept), chances, efficiency,
                     &value);
    return cube_decision(stakes, chances, value.equity[kept],
                         value.equity[after_double(OWNER_OWN, kept)], 0);
}

/* A position on the curve is a whole number of steps from the real one, which is step 0. */
static float wins_at(const Curve *curve, int step)
{
    return curve->wins + (float)step * STEP;
}

static bool is_on_curve(const Curve *curve, int step)
{
    return wins_at(curve, step) >= 0 && wins_at(curve, step) <= 1;
}

/* The correction fades to nothing at a sure win or loss, where the formula is right. */
static CubeDecision decision_at(const Curve *curve, int step)
{
    if (step == 0)
        return *curve->real;
    float wins = wins_at(curve, step);
    float share = step < 0 ? wins / curve->wins : (1 - wins) / (1 - curve->wins);
    CubeDecision decision =
        by_formula(curve->stakes, curve->efficiency, curve->real->chances, wins);
    decision.no_double += share * curve->no_double;
    decision.double_take += share * curve->double_take;
    return decision;
}

typedef bool Verdict(const CubeDecision *decision);

static bool are_alike(const CubeDecision *a, const CubeDecision *b)
{
    return should_double(a) == should_double(b) && should_take(a) == should_take(b) &&
           is_too_good(a) == is_too_good(b);
}

/* Walks from `step` in a direction, 1 or -1, to the first step with the other verdict. That is off
 * the curve if there is none. */
static int next_change(const Curve *curve, Verdict *verdict, int step, int direction)
{
    CubeDecision here = decision_at(curve, step);
    bool first = verdict(&here);
    for (;;) {
        int stride_end = step + direction * STRIDE;
        if (is_on_curve(curve, stride_end)) {
            CubeDecision ahead = decision_at(curve, stride_end);
            step = are_alike(&here, &ahead) ? stride_end : step;
        }
        while (step != stride_end) {
            step += direction;
            if (!is_on_curve(curve, step))
                return step;
            here = decision_at(curve, step);
            if (verdict(&here) != first)
                return step;
        }
    }
}

/* The winning chance halfway between `step` and the one that a walk came from. */
static float edge_before(const Curve *curve, int step, int direction)
{
    if (!is_on_curve(curve, step))
        return direction > 0 ? 1 : 0;
    return wins_at(curve, step) - (float)direction * STEP / 2;
}

static float edge_from(const Curve *curve, Verdict *verdict, int step, int direction)
{
    return edge_before(curve, next_change(curve, verdict, step, direction), direction);
}

DoublingWindow window_around(const Stakes *stakes, const Board *board, const CubeDecision *real)
{
    float wins = (float)chance_of(real->chances, PROB_RESULTS[PROB_WIN]);
    Curve curve = {
        .stakes = stakes, .efficiency = cube_efficiency(board), .real = real, .wins = MAX(wins, 0)};
    CubeDecision formula = by_formula(stakes, curve.efficiency, real->chances, curve.wins);
    curve.no_double = real->no_double - formula.no_double;
    curve.double_take = real->double_take - formula.double_take;

    DoublingWindow window = {.take_point =
                                 1 - edge_from(&curve, should_take, 0, should_take(real) ? 1 : -1)};
    int inside =
        should_double(real) ? 0 : next_change(&curve, should_double, 0, is_too_good(real) ? -1 : 1);
    window.is_open = is_on_curve(&curve, inside);
    if (window.is_open) {
        window.opens = edge_from(&curve, should_double, inside, -1);
        window.closes = edge_from(&curve, should_double, inside, 1);
    }
    return window;
}
