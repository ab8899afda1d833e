#include "eval/bearoff/effective_pips.h"

#include "engine/moves.h"
#include "eval/bearoff/bearoff.h"

#include <math.h>

enum { TRIALS = 2 * THROWS };

static const float MEAN_ROLL_PIPS = 49.0F / 6;

/* As if the checkers outside were to land on the six point, wasting nothing. */
static float effective_pips_at_best(Side side)
{
    int outside = 0;
    FOR_EACH_POINT (point, occupied(&side) & ~HOME) {
        outside += side.at[point] * (point - HOME_POINTS);
        side.at[HOME_POINTS] += side.at[point];
        side.at[point] = 0;
    }
    return (float)outside + MEAN_ROLL_PIPS * mean_rolls_to_bear_off(&side);
}

static Side after_best_play(const Side *side, Dice dice)
{
    Board board = {*side, {.at = {[OFF] = CHECKERS}}};
    PlayList legal;
    Side best = *side;
    float fewest = INFINITY;
    generate_plays(&board, dice, &legal);
    for (int i = 0; i < legal.count; i++) {
        Side after = board_after(&board, &legal.plays[i]).own;
        float count = effective_pips_at_best(after);
        best = count < fewest ? after : best;
        fewest = fminf(count, fewest);
    }
    return best;
}

/* Counting the pips rolled, and not the rolls, has the same mean and hardly any luck. */
float effective_pips(const Side *side)
{
    Random random = random_stream(0, 0);
    float total = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Side now = *side;
        while (!all_home(&now)) {
            Dice dice = dice_throw(&random);
            total += (float)((dice.high + dice.low) * (is_double(dice) ? 2 : 1));
            now = after_best_play(&now, dice);
        }
        total += effective_pips_at_best(now);
    }
    return total / TRIALS;
}
