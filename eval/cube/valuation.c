#include "eval/cube/valuation.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/janowski.h"
#include "eval/cube/stakes_inputs.h"
#include "nn/dense.h"

#include <assert.h>

static bool opponent_doubles_at_once(const Stakes *stakes, int side, CubeState state)
{
    return can_double(stakes, !side, state) && is_double_free(stakes, !side, level_of(state));
}

bool is_learned_state(const Stakes *stakes, int side, CubeState state)
{
    return is_cube_live(stakes, state) && !opponent_doubles_at_once(stakes, side, state);
}

/* Money is what the net's first head and its corrections were trained for. */
static bool is_plain_money(const Stakes *stakes)
{
    return stakes->is_money &&
           (top_level(stakes) == 0 || (is_unlimited(stakes) && stakes->triple != TRIPLE_ANYWHERE));
}

static void ask_stakes_net(Valuation *valuation, int side, CubeState state, const Net *net)
{
    _Static_assert(sizeof(TraitReading) == STAKES_OUTPUTS * sizeof(float), "it is the outputs");
    DensePass pass;
    describe_stakes(&valuation->stakes, side, state, dense_inputs(&pass));
    memcpy(&valuation->readings[side][state], dense_forward(net, &pass), sizeof(TraitReading));
}

void valuation_init(Valuation *valuation, const Stakes *stakes, const Model *model)
{
    valuation->stakes = *stakes;
    valuation->score_matters = model && knows_score(model) && !is_plain_money(stakes);
    if (!valuation->score_matters)
        return;
    int top = is_unlimited(stakes) ? 0 : top_level(stakes);
    for (int side = 0; side < 2; side++) {
        for (int level = 0; level <= top_level(stakes); level++)
            valuation->blends[side][level] = blend_for(gammon_prices(stakes, side, level));
        FOR_EACH_STATE (state, states_up_to(top))
            if (is_learned_state(stakes, side, state))
                ask_stakes_net(valuation, side, state, &model->playing_stakes_net);
    }
}

/* In lanes, so that it vectorises and every machine adds in the same order. */
float read_traits(const TraitReading *reading, const float traits[TRAITS])
{
    enum { WIDTH = 4 };
    _Static_assert(TRAITS % WIDTH == 0, "the traits fill whole vectors");
    float lanes[WIDTH] = {0};
    for (int first = 0; first < TRAITS; first += WIDTH) {
        for (int lane = 0; lane < WIDTH; lane++) {
            float sum = traits[first + lane] + reading->offsets[first + lane];
            lanes[lane] += reading->weights[first + lane] * MAX(sum, 0);
        }
    }
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/* One board, about to be valued in several states of the cube. */
typedef struct {
    const Stakes *stakes;
    int side;
    float efficiency;
    const Evaluation *evaluation;
    const TraitReading *readings; /* by state, or NULL */
    CubeLevel levels[CUBE_LEVELS + 1];
} Leaf;

/* The money cube that gives each side the same access as `state` does. */
static int like_money_cube(const Stakes *stakes, int side, CubeState state)
{
    if (!can_double(stakes, side, state))
        return OWNER_OPP;
    if (!can_double(stakes, !side, state))
        return OWNER_OWN;
    return is_under_jacoby(stakes, state) ? UNDER_JACOBY : OWNER_CENTRE;
}

/* What the net knows for money, and then what the score adds. Both are in units of the swing. */
static inline float correction(const Leaf *leaf, CubeState state)
{
    const Stakes *stakes = leaf->stakes;
    int level = level_of(state);
    float total = 0;
    if (!is_double_free(stakes, OWNER_OWN, level) && !is_double_free(stakes, OWNER_OPP, level))
        total = leaf->evaluation->corrections.with[like_money_cube(stakes, leaf->side, state)];
    if (leaf->readings)
        total += trait_scale(leaf->levels[level].wins) *
                 read_traits(&leaf->readings[state], leaf->evaluation->traits);
    return total * swing_of(stakes->payoffs[leaf->side][level]);
}

/* It is clamped so that access to the cube never hurts, and only gammons can beat cashing.
 * Otherwise a correction could make a race "too good" to double. */
static inline float equity_in_state(const Leaf *leaf, CubeState state)
{
    const Stakes *stakes = leaf->stakes;
    int side = leaf->side;
    const CubeLevel *level = &leaf->levels[level_of(state)];
    if (!is_cube_live(stakes, state))
        return level->dead;
    if (opponent_doubles_at_once(stakes, side, state)) {
        float passed = stakes->payoffs[side][level_of(state)][LOSE_SINGLE];
        return MIN(level->dead, MAX(level[1].dead, passed));
    }
    float equity = janowski_equity(level, owner_seen_by(side, state), leaf->efficiency);
    if (is_under_jacoby(stakes, state))
        return CLAMP(equity, -1, 1) + correction(leaf, state);
    equity += correction(leaf, state);
    return CLAMP(equity, can_double(stakes, !side, state) ? level->least : level->dead,
                 can_double(stakes, side, state) ? level->most : level->dead);
}

/* Also clamps a centred cube's equity between those with either side owning it. */
static inline float lawful_equity(const Leaf *leaf, CubeState state)
{
    const Stakes *stakes = leaf->stakes;
    float equity = equity_in_state(leaf, state);
    if (is_under_jacoby(stakes, state)) /* gammons do not count yet */
        return CLAMP(equity, -1, 1);
    if (!can_double(stakes, OWNER_OWN, state) || !can_double(stakes, OWNER_OPP, state))
        return equity;
    float owned = equity_in_state(leaf, cube_state(level_of(state), leaf->side));
    float ceded = equity_in_state(leaf, cube_state(level_of(state), !leaf->side));
    return CLAMP(equity, ceded, owned);
}

/* With no limit on the cube, each level's equities are the first level's, doubled. */
static void spread_over_levels(const float first[OWNERS], CubeStates states, CubefulValue *value)
{
    FOR_EACH_STATE (state, states)
        value->equity[state] = first[owner_of(state)] * (float)(1 << level_of(state));
}

/* `chances` has an entry for each level, unless the cube is unlimited. */
static void value_leaf(Leaf *leaf, const Chances *chances, CubeStates states, CubefulValue *value)
{
    if (!is_unlimited(leaf->stakes)) {
        find_cube_levels(leaf->stakes, leaf->side, chances, leaf->levels);
        FOR_EACH_STATE (state, states)
            value->equity[state] = lawful_equity(leaf, state);
        return;
    }
    float first[OWNERS];
    leaf->levels[0] = unlimited_cube_level(chances[0]);
    FOR_EACH_STATE (state, at_first_level(states))
        first[state] = lawful_equity(leaf, state);
    spread_over_levels(first, states, value);
}

bool table_knows_equities(const Stakes *stakes, const Board *board)
{
    return is_unlimited(stakes) && is_two_sided(board) && !is_finished(board);
}

static void look_up_equities(const Node *node, CubefulValue *value)
{
    TwoSided entry = two_sided_entry(&node->board);
    float first[OWNERS];
    first[node->side] = (float)entry.owned / TABLE_ONE;
    first[!node->side] = (float)entry.opponents / TABLE_ONE;
    first[OWNER_CENTRE] = (float)entry.centred / TABLE_ONE;
    spread_over_levels(first, node->states, value);
}

void value_without_search(const Valuation *valuation, const Node *node,
                          const Evaluation *evaluation, bool use_tables, CubefulValue *value)
{
    const Stakes *stakes = &valuation->stakes;
    assert(node->states != 0);
    Chances chances[CUBE_LEVELS];
    int top = is_unlimited(stakes) ? 0 : top_level(stakes);
    for (int level = 0; level <= top; level++)
        chances[level] = chances_at_level(valuation, node->side, level, evaluation);
    int played_for = level_played_for(stakes, lowest(node->states));
    value->chances = chances[MIN(played_for, top)];
    if (use_tables && table_knows_equities(stakes, &node->board)) {
        look_up_equities(node, value);
        return;
    }
    Leaf leaf; /* member by member, so that the unused levels are not cleared */
    leaf.stakes = stakes;
    leaf.side = node->side;
    leaf.efficiency = cube_efficiency(&node->board);
    leaf.evaluation = evaluation;
    bool reads_traits = valuation->score_matters && evaluation->has_traits;
    leaf.readings = reads_traits ? valuation->readings[node->side] : NULL;
    value_leaf(&leaf, chances, node->states, value);
}

void value_by_formula(const Stakes *stakes, CubeStates states, Chances chances, float efficiency,
                      CubefulValue *value)
{
    Chances by_level[CUBE_LEVELS];
    for (int level = 0; level < CUBE_LEVELS; level++)
        by_level[level] = chances;
    static const Evaluation uncorrected;
    Leaf leaf = {
        .stakes = stakes, .side = OWNER_OWN, .efficiency = efficiency, .evaluation = &uncorrected};
    value->chances = chances;
    value_leaf(&leaf, by_level, states, value);
}
