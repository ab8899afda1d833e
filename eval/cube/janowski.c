#include "eval/cube/janowski.h"

#include "base/common.h"

static const float TINY_SPAN = 1e-9F, TINY_CHANCE = 1e-7F; /* they guard divisions */

/* Fitted to our own rollouts by `shesh-bench fit-cube`. In a race, the efficiency grows with the
 * leader's pip count. */
static const float CONTACT_EFFICIENCY = 0.68F, LEAST_EFFICIENCY = 0.45F;
static const float EFFICIENCY_AT_NO_PIPS = 0.37F, PIPS_PER_EFFICIENCY = 270;

float cube_efficiency(const Board *board)
{
    if (has_contact(board))
        return CONTACT_EFFICIENCY;
    float length = (float)MIN(pips(&board->own), pips(&board->opp));
    return CLAMP(EFFICIENCY_AT_NO_PIPS + length / PIPS_PER_EFFICIENCY, LEAST_EFFICIENCY,
                 CONTACT_EFFICIENCY);
}

/* On the line through two corners. */
static inline float equity_at(float wins, Corner low, Corner high)
{
    float span = MAX(high.wins - low.wins, TINY_SPAN);
    return low.equity + (high.equity - low.equity) * (wins - low.wins) / span;
}

static inline Corner corner_with_equity(float equity, Corner low, Corner high)
{
    float share = (equity - low.equity) / MAX(high.equity - low.equity, TINY_SPAN);
    return (Corner){low.wins + CLAMP(share, 0, 1) * (high.wins - low.wins), equity};
}

/* Of a win or of a loss, whose three chances add up to `total`. */
static inline float mean_payoff(const float chances[WIN_SIZES], const float payoffs[WIN_SIZES],
                                float total)
{
    if (total < TINY_CHANCE)
        return payoffs[0];
    return (chances[0] * payoffs[0] + chances[1] * payoffs[1] + chances[2] * payoffs[2]) / total;
}

static inline CubeLevel dead_cube_level(Chances chances, const float payoffs[RESULTS])
{
    CubeLevel level = {.wins = MIN(win_chance(chances), 1),
                       .dead = expected_payoff(chances, payoffs),
                       .least = payoffs[LOSE_SINGLE],
                       .most = payoffs[WIN_SINGLE]};
    for (int won = WIN_GAMMON; won < WIN_SIZES; won++) {
        int lost = LOSE_SINGLE + won;
        level.most += chances.chance[won] * (payoffs[won] - payoffs[WIN_SINGLE]);
        level.least += chances.chance[lost] * (payoffs[lost] - payoffs[LOSE_SINGLE]);
    }
    level.cashing = level.won = (Corner){1, mean_payoff(chances.chance, payoffs, level.wins)};
    level.passing = level.lost = (Corner){
        0, mean_payoff(chances.chance + LOSE_SINGLE, payoffs + LOSE_SINGLE, 1 - level.wins)};
    return level;
}

/* With a mean win of W and a mean loss of L, the take point is (L − ½) / (W + L + ½) and the cash
 * point is (L + 1) / (W + L + ½). */
CubeLevel unlimited_cube_level(Chances chances)
{
    CubeLevel level = dead_cube_level(chances, RESULT_POINTS);
    float mean_loss = -level.lost.equity;
    float span = level.won.equity + mean_loss + 0.5F;
    level.passing = (Corner){(mean_loss - 0.5F) / span, -1};
    level.cashing = (Corner){(mean_loss + 1) / span, 1};
    return level;
}

/* The cashing corner, raised where playing on for a gammon is better. That play would go along
 * the line from `low` to the end of the graph. */
static inline Corner cash_or_play_on(const CubeLevel *level, Corner low)
{
    Corner corner = level->cashing;
    if (corner.wins < 1)
        corner.equity = MAX(corner.equity, equity_at(corner.wins, low, level->won));
    return corner;
}

/* The same for the opponent. */
static inline Corner pass_or_play_on(const CubeLevel *level, Corner high)
{
    Corner corner = level->passing;
    if (corner.wins > 0)
        corner.equity = MIN(corner.equity, equity_at(corner.wins, level->lost, high));
    return corner;
}

/* Each take point depends on the redouble after it, so work down from the last level. */
void find_cube_levels(const Stakes *stakes, int side, const Chances *chances, CubeLevel *levels)
{
    for (int number = top_level(stakes); number >= 0; number--) {
        const float *payoffs = stakes->payoffs[side][number];
        CubeLevel *level = &levels[number];
        const CubeLevel *above = level + 1;
        *level = dead_cube_level(chances[number], payoffs);
        if (number < stakes->doubles_below[side])
            level->cashing = corner_with_equity(payoffs[WIN_SINGLE],
                                                pass_or_play_on(above, above->won), above->won);
        if (number < stakes->doubles_below[!side])
            level->passing = corner_with_equity(payoffs[LOSE_SINGLE], above->lost,
                                                cash_or_play_on(above, above->lost));
    }
}

static inline float live_equity(const CubeLevel *level, Owner owner)
{
    /* Between these corners the game goes on with the cube where it is. */
    Corner low = level->lost;
    Corner high = level->won;
    if (owner == OWNER_CENTRE)
        low = pass_or_play_on(level, level->cashing);
    if (owner != OWNER_OPP)
        high = cash_or_play_on(level, low);
    if (owner != OWNER_OWN)
        low = pass_or_play_on(level, high);

    if (level->wins < low.wins)
        return equity_at(level->wins, level->lost, low);
    if (level->wins > high.wins)
        return equity_at(level->wins, high, level->won);
    return equity_at(level->wins, low, high);
}

float janowski_equity(const CubeLevel *level, Owner owner, float efficiency)
{
    return level->dead + efficiency * (live_equity(level, owner) - level->dead);
}
