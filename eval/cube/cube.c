/* Janowski's model: the truth lies between a dead cube, which is never turned, and a live one,
 * turned at exactly the opponent's take point. A net may have learned what that misses. */
#include "eval/cube/cube.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/cube_rule.h"

/* With this many doubles left in money play, the cube limit no longer shows. */
enum { AS_GOOD_AS_UNLIMITED = 4 };

static const float DRIFT = 0.6F;

CubeStates with_doubles(const Stakes *stakes, int side, CubeStates states)
{
    CubeStates all = states;
    FOR_EACH_STATE (state, states)
        all |= can_double(stakes, side, state) ? 1U << after_double(side, state) : 0;
    return all;
}

/* Lowest level first, so that each double reads an equity that is still without one. */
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

/* Fitted to our own rollouts by `shesh-bench fit-cube`. */
float cube_efficiency(const Board *board)
{
    if (has_contact(board))
        return 0.68F;
    float length = (float)MIN(pips(&board->own), pips(&board->opp));
    return CLAMP(0.37F + length / 270, 0.45F, 0.68F);
}

/* A point on the graph of equity against winning chance. */
typedef struct {
    float chance, equity;
} Corner;

/* One level of a live cube. Equity is straight between corners. */
typedef struct {
    Corner lost, won;
    Corner passing, cashing; /* where the opponent doubles us out, and we them; else the ends */
} Rung;

static inline float between(Corner low, Corner high, float chance)
{
    float span = MAX(high.chance - low.chance, 1e-9F);
    return low.equity + (high.equity - low.equity) * (chance - low.chance) / span;
}

static inline Corner where_equity_is(float equity, Corner low, Corner high)
{
    float share = (equity - low.equity) / MAX(high.equity - low.equity, 1e-9F);
    return (Corner){low.chance + CLAMP(share, 0, 1) * (high.chance - low.chance), equity};
}

static inline float average_worth(const float *chances, const float *worth, float total)
{
    if (total < 1e-7F)
        return worth[0];
    return (chances[0] * worth[0] + chances[1] * worth[1] + chances[2] * worth[2]) / total;
}

static inline Rung dead_rung(const float *worth, Chances chances, float wins)
{
    Corner won = {1, average_worth(chances.chance, worth, wins)};
    Corner lost = {0, average_worth(chances.chance + WIN_SIZES, worth + WIN_SIZES, 1 - wins)};
    return (Rung){lost, won, lost, won};
}

/* With no limit every level is the one below, doubled, so the take points have a closed form. */
static inline Rung unlimited_rung(Chances chances, float wins)
{
    Rung rung = dead_rung(RESULT_POINTS, chances, wins);
    float span = rung.won.equity - rung.lost.equity + 0.5F;
    rung.passing = (Corner){(-rung.lost.equity - 0.5F) / span, -1};
    rung.cashing = (Corner){(-rung.lost.equity + 1) / span, 1};
    return rung;
}

/* What the right to cash adds to playing on, where cashing at once would add `gain`. The share of
 * gammons drifts during a game, so near the balance a side gets the better of both. The drift is
 * fitted to our own rollouts: see `shesh-bench check-cube`. */
static inline float worth_of_cashing(float gain, float gammons_worth)
{
    float drift = DRIFT * gammons_worth;
    return gain >= drift    ? gain
           : gain <= -drift ? 0
                            : (gain + drift) * (gain + drift) / (4 * drift);
}

static inline Corner best_cashing(const Rung *rung, Corner low)
{
    Corner corner = rung->cashing;
    float on = between(low, rung->won, corner.chance);
    if (corner.chance < 1)
        corner.equity = on + worth_of_cashing(corner.equity - on, rung->won.equity - corner.equity);
    return corner;
}

static inline Corner best_passing(const Rung *rung, Corner high)
{
    Corner corner = rung->passing;
    float on = between(rung->lost, high, corner.chance);
    if (corner.chance > 0)
        corner.equity =
            on - worth_of_cashing(on - corner.equity, corner.equity - rung->lost.equity);
    return corner;
}

/* The corners between which the game is played on, with the cube where it is. */
typedef struct {
    Corner low, high;
} Span;

static inline Span span_of(const Rung *rung, int side, int owner)
{
    if (owner == side)
        return (Span){rung->lost, best_cashing(rung, rung->lost)};
    if (owner == !side)
        return (Span){best_passing(rung, rung->won), rung->won};
    Corner high = best_cashing(rung, best_passing(rung, rung->cashing));
    return (Span){best_passing(rung, high), high};
}

/* Each take point depends on the redouble after it, so work down from the last level. */
static void limited_ladder(const Stakes *stakes, int side, Chances chances, float wins,
                           Rung *ladder)
{
    for (int level = MAX(stakes->doubles_below[0], stakes->doubles_below[1]); level >= 0; level--) {
        const float *worth = stakes->payoffs[side][level];
        Rung *rung = &ladder[level];
        const Rung *above = rung + 1;
        *rung = dead_rung(worth, chances, wins);
        if (level < stakes->doubles_below[side])
            rung->cashing =
                where_equity_is(worth[WIN_SINGLE], best_passing(above, above->won), above->won);
        if (level < stakes->doubles_below[!side])
            rung->passing =
                where_equity_is(worth[LOSE_SINGLE], above->lost, best_cashing(above, above->lost));
    }
}

static inline float equity_within(const Rung *rung, Span span, float wins)
{
    if (wins < span.low.chance)
        return between(rung->lost, span.low, wins);
    return wins > span.high.chance ? between(span.high, rung->won, wins)
                                   : between(span.low, span.high, wins);
}

bool is_unlimited(const Stakes *stakes)
{
    return stakes->is_money && stakes->doubles_below[0] >= AS_GOOD_AS_UNLIMITED;
}

/* Access to the cube never hurts, and only gammons can beat cashing. A net's corrections may say
 * otherwise, and it would then be "too good" to double in a race. */
typedef struct {
    float least, dead, most;
} Bounds;

static inline Bounds bounds_of(Chances chances, const float worth[RESULTS])
{
    Bounds bounds = {worth[LOSE_SINGLE], expected_payoff(chances, worth), worth[WIN_SINGLE]};
    for (int size = 1; size < WIN_SIZES; size++) {
        int lost = LOSE_SINGLE + size;
        bounds.most += chances.chance[size] * (worth[size] - worth[WIN_SINGLE]);
        bounds.least += chances.chance[lost] * (worth[lost] - worth[LOSE_SINGLE]);
    }
    return bounds;
}

/* The corrections were learned for money. Here they are scaled to what the game is worth. */
static float borrowed_correction(const Stakes *stakes, int side, CubeState state,
                                 MoneyEquities corrections)
{
    const float *worth = stakes->payoffs[side][level_of(state)];
    int cube = !can_double(stakes, side, state)    ? OWNER_OPP
               : !can_double(stakes, !side, state) ? OWNER_OWN
                                                   : OWNER_CENTRE;
    if (is_double_free(stakes, side, level_of(state)) ||
        is_double_free(stakes, !side, level_of(state)))
        return 0;
    return corrections.with[cube] * (worth[WIN_SINGLE] - worth[LOSE_SINGLE]) / 2;
}

/* What the cube adds to a dead cube's equity, for one position. */
typedef struct {
    const Stakes *stakes;
    int side;
    float wins, efficiency;
    Evaluation evaluation;
    Rung ladder[CUBE_LEVELS + 1];
} CubeModel;

static inline float equity_in_state(const CubeModel *model, CubeState state, Bounds bounds)
{
    const Stakes *stakes = model->stakes;
    int side = model->side;
    int level = level_of(state);
    bool ours = can_double(stakes, side, state);
    bool theirs = can_double(stakes, !side, state);
    if (!ours && !theirs)
        return bounds.dead;
    if (theirs && is_double_free(stakes, !side, level)) {
        float taken = expected_payoff(model->evaluation.chances, stakes->payoffs[side][level + 1]);
        return MIN(bounds.dead, MAX(taken, stakes->payoffs[side][level][LOSE_SINGLE]));
    }
    const Rung *rung = &model->ladder[level];
    float live = equity_within(rung, span_of(rung, side, state % OWNERS), model->wins);
    float equity = bounds.dead + model->efficiency * (live - bounds.dead) +
                   borrowed_correction(stakes, side, state, model->evaluation.corrections);
    return CLAMP(equity, theirs ? bounds.least : bounds.dead, ours ? bounds.most : bounds.dead);
}

void estimate_equities(const Stakes *stakes, int side, CubeStates states, float efficiency,
                       Evaluation evaluation, CubefulValue *value)
{
    CubeModel model;
    model.stakes = stakes; /* member by member, to leave the ladder's unused rungs alone */
    model.side = side;
    model.wins = MIN(win_chance(evaluation.chances), 1);
    model.efficiency = efficiency;
    model.evaluation = evaluation;
    if (stakes->doubles_below[0] + stakes->doubles_below[1] > 0)
        limited_ladder(stakes, side, evaluation.chances, model.wins, model.ladder);

    FOR_EACH_STATE (state, states) {
        int level = level_of(state);
        Bounds bounds = bounds_of(evaluation.chances, stakes->payoffs[side][level]);
        float equity = equity_in_state(&model, state, bounds);
        if (can_double(stakes, side, state) && can_double(stakes, !side, state)) {
            float owned = equity_in_state(&model, cube_state(level, side), bounds);
            float ceded = equity_in_state(&model, cube_state(level, !side), bounds);
            equity = CLAMP(equity, ceded, owned); /* the corrections know nothing of each other */
        }
        value->equity[state] = stakes->jacoby && level == 0 ? CLAMP(equity, -1, 1) : equity;
    }
}

bool table_knows_equities(const Stakes *stakes, const Board *board)
{
    return is_two_sided(board) && is_unlimited(stakes) && !is_finished(board);
}

static MoneyEquities look_up_equities(const Board *board)
{
    TwoSided entry = two_sided_entry(board);
    float centred = (float)entry.centred / TABLE_ONE;
    return (MoneyEquities){{[OWNER_OWN] = (float)entry.owned / TABLE_ONE,
                            [OWNER_OPP] = (float)entry.opponents / TABLE_ONE,
                            [OWNER_CENTRE] = centred,
                            [UNDER_JACOBY] = centred}};
}

MoneyEquities money_equities(const Board *board, Evaluation evaluation, bool use_tables)
{
    if (use_tables && is_two_sided(board) && !is_finished(board))
        return look_up_equities(board);
    float wins = MIN(win_chance(evaluation.chances), 1);
    float efficiency = cube_efficiency(board);
    Bounds bounds = bounds_of(evaluation.chances, RESULT_POINTS);
    Rung rung = unlimited_rung(evaluation.chances, wins);
    MoneyEquities money;
    float *with = money.with;
    const Span spans[OWNERS] = {[OWNER_OWN] = {rung.lost, rung.cashing},
                                [OWNER_OPP] = {rung.passing, rung.won},
                                [OWNER_CENTRE] = {rung.passing, rung.cashing}};
    for (int owner = 0; owner < OWNERS; owner++)
        with[owner] =
            bounds.dead + efficiency * (equity_within(&rung, spans[owner], wins) - bounds.dead);
    with[UNDER_JACOBY] = CLAMP(with[OWNER_CENTRE], -1, 1);

    equities_add(&money, 1, evaluation.corrections);
    with[OWNER_OWN] = CLAMP(with[OWNER_OWN], bounds.dead, bounds.most);
    with[OWNER_OPP] = CLAMP(with[OWNER_OPP], bounds.least, bounds.dead);
    with[OWNER_CENTRE] = CLAMP(with[OWNER_CENTRE], with[OWNER_OPP], with[OWNER_OWN]);
    with[UNDER_JACOBY] = CLAMP(with[UNDER_JACOBY], -1, 1);
    return money;
}

void spread_equities(const Stakes *stakes, int side, CubeStates states, MoneyEquities money,
                     CubefulValue *value)
{
    int centred = stakes->jacoby ? UNDER_JACOBY : OWNER_CENTRE;
    FOR_EACH_STATE (state, states) {
        int owner = state % OWNERS;
        int cube = owner == OWNER_CENTRE ? centred : owner == side ? OWNER_OWN : OWNER_OPP;
        value->equity[state] = money.with[cube] * (float)(1 << level_of(state));
    }
}
