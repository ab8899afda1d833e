#include "eval/cube/stakes.h"

#include "base/common.h"

static int doubles_left(const Position *position)
{
    Position later = *position;
    later.cube.owner = OWNER_CENTRE;
    int level = 0;
    for (; level < CUBE_LEVELS - 1 && !why_no_double(&later); level++)
        later.cube.value *= 2;
    return level;
}

static double absolute_worth(const Position *position, const Met *met, int points)
{
    if (!is_match(position->score))
        return points;
    return match_winning_chance(met, score_after(position->score, points), position->seat);
}

void stakes_of(const Position *position, const Met *met, Stakes *stakes)
{
    Position flipped = position_flipped(position);
    int cube = position->cube.value;
    double won = absolute_worth(position, met, cube);
    double lost = absolute_worth(position, met, -cube);

    *stakes = (Stakes){0};
    stakes->doubles_below[OWNER_OWN] = doubles_left(position);
    stakes->doubles_below[OWNER_OPP] = doubles_left(&flipped);
    stakes->owner = position->cube.owner;
    stakes->is_money = !is_match(position->score);
    stakes->jacoby = is_jacoby_in_force(position);
    stakes->beavers = may_beaver(position);
    stakes->origin = (won + lost) / 2;
    stakes->unit = MAX((won - lost) / 2, 1e-9);

    int top = MAX(stakes->doubles_below[OWNER_OWN], stakes->doubles_below[OWNER_OPP]);
    for (int level = 0; level <= top; level++) {
        for (int result = 0; result < RESULTS; result++) {
            int points = (int)RESULT_POINTS[result] * (cube << level);
            float worth = (float)stakes_equity(stakes, absolute_worth(position, met, points));
            stakes->payoffs[OWNER_OWN][level][result] = worth;
            stakes->payoffs[OWNER_OPP][level][(result + WIN_SIZES) % RESULTS] = -worth;
        }
    }
}

bool has_free_double(const Stakes *stakes)
{
    return (stakes->owner != OWNER_OPP && is_double_free(stakes, OWNER_OWN, 0)) ||
           (stakes->owner != OWNER_OWN && is_double_free(stakes, OWNER_OPP, 0));
}

GammonPrices gammon_prices(const Stakes *stakes, int side)
{
    const float *worth = stakes->payoffs[side][has_free_double(stakes)];
    float swing = (worth[WIN_SINGLE] - worth[LOSE_SINGLE]) / 2;
    return (GammonPrices){(worth[WIN_GAMMON] - worth[WIN_SINGLE]) / swing,
                          (worth[LOSE_SINGLE] - worth[LOSE_GAMMON]) / swing};
}
