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

static double absolute_payoff(const Position *position, const Met *met, int points)
{
    if (!is_match(position->score))
        return points;
    return match_winning_chance(met, score_after(position->score, points), position->seat);
}

void stakes_of(const Position *position, const Met *met, Stakes *stakes)
{
    Position flipped = position_flipped(position);
    int cube = position->cube.value;
    double won = absolute_payoff(position, met, cube);
    double lost = absolute_payoff(position, met, -cube);

    *stakes = (Stakes){0};
    stakes->doubles_below[OWNER_OWN] = doubles_left(position);
    stakes->doubles_below[OWNER_OPP] = doubles_left(&flipped);
    stakes->owner = position->cube.owner;
    stakes->triple = position->rules.triple;
    stakes->is_money = !is_match(position->score);
    stakes->jacoby = is_jacoby_in_force(position);
    stakes->beavers = may_beaver(position);
    stakes->origin = (won + lost) / 2;
    stakes->unit = MAX((won - lost) / 2, 1e-9);

    for (int level = 0; level <= top_level(stakes); level++) {
        for (int result = 0; result < RESULTS; result++) {
            int points = (int)RESULT_POINTS[result] * (cube << level);
            float payoff = (float)stakes_equity(stakes, absolute_payoff(position, met, points));
            stakes->payoffs[OWNER_OWN][level][result] = payoff;
            stakes->payoffs[OWNER_OPP][level][(result + WIN_SIZES) % RESULTS] = -payoff;
        }
    }
}

bool stakes_equal(const Stakes *a, const Stakes *b)
{
    return a->unit == b->unit && a->origin == b->origin && a->owner == b->owner &&
           a->triple == b->triple && a->is_money == b->is_money && a->jacoby == b->jacoby &&
           a->beavers == b->beavers &&
           memcmp(a->doubles_below, b->doubles_below, sizeof a->doubles_below) == 0 &&
           memcmp((const char *)a->payoffs, (const char *)b->payoffs, sizeof a->payoffs) == 0;
}
