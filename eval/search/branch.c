#include "eval/search/branch.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

enum { STEPS_A_PLY = DISTINCT_ROLLS / ROLLS_A_STEP };

/* Each of the first five steps has every die once. Doubles come last, as they are half as likely.
 */
static const Dice ROLL_ORDER[DISTINCT_ROLLS] = {
    {2, 1}, {5, 3}, {6, 4}, {3, 1}, {4, 2}, {6, 5}, {4, 3}, {5, 1}, {6, 2}, {3, 2}, {5, 4},
    {6, 1}, {4, 1}, {5, 2}, {6, 3}, {1, 1}, {4, 4}, {5, 5}, {2, 2}, {3, 3}, {6, 6}};

static int roll_at(const Branch *branch, int place)
{
    return roll_index(
        ROLL_ORDER[(place + branch->sampling.rotation * ROLLS_A_STEP) % DISTINCT_ROLLS]);
}

/* With the cube as it stands. */
static float equity_of(const Branch *branch, const CubefulValue *value)
{
    return value->equity[lowest(branch->node.states)];
}

void branch_begin(Branch *branch, const Node *node, Sampling sampling)
{
    branch->node = *node; /* member by member, as most of a branch is not yet needed */
    branch->sampling = sampling;
    branch->plies = 0;
    branch->searched = DISTINCT_ROLLS;
    branch->is_settled = false;
}

Symptoms first_symptoms(const Search *search, const Node *node, Chances chances)
{
    const Stakes *stakes = &search->valuation->stakes;
    const float *payoffs =
        stakes->payoffs[node->side][level_played_for(stakes, lowest(node->states))];
    float mean = expected_payoff(chances, payoffs);
    float variance = 0;
    for (int result = 0; result < RESULTS; result++)
        variance += chances.chance[result] * (payoffs[result] - mean) * (payoffs[result] - mean);
    float spread = sqrtf(variance);
    bool is_race = !has_contact(&node->board);
    return (Symptoms){.contact = is_race ? 0 : spread,
                      .race = is_race ? spread : 0,
                      .surprise = search->parameters->errors.feared_surprise * spread};
}

/* The spread of one roll's change at a ply, before any has been seen. */
static float guess_spread(const Search *search, const Branch *branch, int plies)
{
    const NetErrors *errors = &search->parameters->errors;
    return predicted_spread(plies == 2 ? &errors->second_ply : &errors->later_ply,
                            branch->symptoms);
}

/* A node's rolls change by a common amount, plus an amount of their own. With n rolls searched, and
 * k more that are taken to have shown no change:
 *
 *     common = Σ change / (n + k)
 *     spread = (share of the throws left) × one roll's spread × √(1 / (n + k) + 1 / rolls left)
 *
 * A double counts as half a roll. */
static float weight_of_sample(const Search *search, int throws)
{
    return (float)throws + 2 * search->parameters->errors.unchanged_rolls;
}

static float spread_of_rest(const Search *search, float spread_of_roll, int searched, int throws)
{
    return (float)(THROWS - throws) / THROWS * spread_of_roll *
           sqrtf(2 / weight_of_sample(search, throws) + 1 / (float)(DISTINCT_ROLLS - searched));
}

static float spread_within_ply(const Search *search, const Branch *branch)
{
    if (branch->searched == DISTINCT_ROLLS)
        return 0;
    float sum = equity_of(branch, &branch->changes);
    float seen = branch->squared_changes - sum * sum / weight_of_sample(search, branch->throws);
    float guessed_throws = 2 * search->parameters->guess_in_rolls;
    float guessed = guessed_throws * branch->guessed_spread * branch->guessed_spread;
    float variance = (MAX(seen, 0) + guessed) / ((float)branch->throws + guessed_throws);
    return spread_of_rest(search, sqrtf(variance), branch->searched, branch->throws);
}

float spread_of(const Search *search, const Branch *branch, int plies)
{
    assert(branch->plies >= 1);
    if (branch->is_settled)
        return 0;
    float now = spread_within_ply(search, branch);
    float next = branch->plies < plies
                     ? spread_of_rest(search, guess_spread(search, branch, branch->plies + 1), 0, 0)
                     : 0;
    return sqrtf(now * now + next * next);
}

/* The last rolls of a bear-off are never sampled. They are cheap, and one of them can be all that
 * the cube formula has missed. */
bool is_precise(const Search *search, const Branch *branch, int plies)
{
    return has_finished_ply(branch, plies) ||
           (branch->plies == plies && !is_two_sided(&branch->node.board) &&
            spread_within_ply(search, branch) < branch->sampling.tolerance);
}

static void take_first_step(Tree *tree, Branch *branch)
{
    const Search *search = search_of(tree);
    const Node *node = &branch->node;
    static_value(tree, node, &branch->value);
    branch->equity_before = equity_of(branch, &branch->value);
    branch->symptoms = first_symptoms(search, node, branch->value.chances);
    branch->is_settled = is_settled(search, node);
    if (branch->is_settled)
        return;

    find_replies(tree, node, branch->sampling.tolerance, &branch->replies);
    mean_of_rolls(branch->replies.values, node->states, &branch->value);
    float variance = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        float luck =
            equity_of(branch, &branch->replies.values[roll]) - equity_of(branch, &branch->value);
        variance += roll_chance(ROLLS[roll]) * luck * luck;
    }
    branch->symptoms.volatility = sqrtf(variance);
}

int open_step(Branch *branch, int wanted)
{
    if (branch->searched == DISTINCT_ROLLS) {
        assert(branch->plies <= MAX_PLIES);
        if (++branch->plies == 1 || branch->is_settled)
            return branch->plies == 1;
        branch->searched = branch->fetching = branch->throws = 0;
        branch->equity_before = equity_of(branch, &branch->value);
        branch->changes = (CubefulValue){0};
        branch->squared_changes = 0;
    }
    branch->fetched = branch->fetching;
    if (branch->fetched < branch->searched + ROLLS_A_STEP)
        branch->fetching = MIN(branch->fetched + MAX(wanted, ROLLS_A_STEP), DISTINCT_ROLLS);
    return branch->fetching - branch->fetched;
}

void do_task(Tree *tree, Branch *branch, int task)
{
    if (branch->plies == 1) {
        take_first_step(tree, branch);
        return;
    }
    int roll = roll_at(branch, branch->fetched + task);
    search_reply(tree, &branch->node, &branch->replies, roll, branch->plies - 1, branch->sampling,
                 &branch->deeper[roll]);
}

static void take_in_roll(Branch *branch, int roll)
{
    CubefulValue *value = &branch->replies.values[roll];
    const CubefulValue *deeper = &branch->deeper[roll];
    int throws = is_double(ROLLS[roll]) ? 1 : 2;
    float change = equity_of(branch, deeper) - equity_of(branch, value);
    branch->throws += throws;
    branch->squared_changes += (float)throws * change * change;
    chances_add(&branch->changes.chances, (float)throws, deeper->chances);
    chances_add(&branch->changes.chances, (float)-throws, value->chances);
    FOR_EACH_STATE (state, branch->node.states)
        branch->changes.equity[state] +=
            (float)throws * (deeper->equity[state] - value->equity[state]);
    *value = *deeper;
}

/* Adds the common change to the rolls that are a ply short. The result stays within what some roll
 * has shown, so that no law of the game or the cube is broken by extrapolation. */
static void extrapolate(const Search *search, Branch *branch)
{
    CubefulValue *value = &branch->value;
    float weight =
        (float)(THROWS - branch->throws) / THROWS / weight_of_sample(search, branch->throws);
    ResultSet possible = 0;
    for (int result = 0; result < RESULTS; result++)
        possible |= (unsigned)(value->chances.chance[result] > 0) << result;
    chances_add(&value->chances, weight, branch->changes.chances);
    value->chances = chances_normalised(value->chances, possible);

    FOR_EACH_STATE (state, branch->node.states) {
        float least = INFINITY;
        float most = -INFINITY;
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            least = MIN(least, branch->replies.values[roll].equity[state]);
            most = MAX(most, branch->replies.values[roll].equity[state]);
        }
        float equity = value->equity[state] + weight * branch->changes.equity[state];
        value->equity[state] = CLAMP(equity, least, most);
    }
}

void close_step(const Search *search, Branch *branch)
{
    if (branch->searched < DISTINCT_ROLLS) {
        if (branch->searched == 0)
            branch->guessed_spread = guess_spread(search, branch, branch->plies);
        for (int i = 0; i < ROLLS_A_STEP; i++)
            take_in_roll(branch, roll_at(branch, branch->searched++));
        assert(branch->searched <= branch->fetching);
        mean_of_rolls(branch->replies.values, branch->node.states, &branch->value);
        if (branch->searched < DISTINCT_ROLLS)
            extrapolate(search, branch);
    }
    branch->symptoms.surprise = fabsf(equity_of(branch, &branch->value) - branch->equity_before);
}

void take_step(Tree *tree, Branch *branch)
{
    int tasks = open_step(branch, 0);
    for (int task = 0; task < tasks; task++)
        do_task(tree, branch, task);
    close_step(search_of(tree), branch);
}

void search_reply(Tree *tree, const Node *node, const Replies *replies, int roll, int plies,
                  Sampling sampling, CubefulValue *value)
{
    Node next = node_after(search_of(tree), node, &replies->plays[roll]);
    /* Where nothing is sampled, rolls that lead to one position can share an entry in the table. */
    bool is_sampled = plies > 1 && sampling.tolerance > 0;
    Sampling below = {.tolerance = tolerance_of_roll(sampling.tolerance, roll),
                      .rotation = is_sampled ? (sampling.rotation + roll) % STEPS_A_PLY : 0};
    search_node(tree, &next, plies, below, value);
    back_up(search_of(tree), node, value);
}

static uint64_t key_of(const Tree *tree, const Node *node, int plies, Sampling sampling)
{
    int question = (sampling.rotation * (MAX_PLIES + 1) + plies) * 2 + node->side;
    uint64_t key =
        hash_mixed(question_key(tree), (uint64_t)node->states << 32 | (uint64_t)question);
    return hash_with_float(key, sampling.tolerance) ^ board_hash(&node->board);
}

void search_node(Tree *tree, const Node *node, int plies, Sampling sampling, CubefulValue *value)
{
    assert(plies >= 0 && plies <= MAX_PLIES && sampling.tolerance >= 0);
    Search *search = search_of(tree);

    /* Step 1. Leaves: the horizon, a finished game, the bear-off tables, or the end of the time. */
    if (plies == 0 || is_settled(search, node) || search_should_stop(search)) {
        static_value(tree, node, value);
        return;
    }

    /* Step 2. Transposition table lookup. */
    uint64_t key = key_of(tree, node, plies, sampling);
    Transposition *entry = transposition_for(tree, key);
    if (entry->key == key) {
        *value = entry->value;
        return;
    }

    /* Step 3. Sparse sampling: deepen the rolls until the value is within the tolerance. A frontier
     * node has none to deepen. */
    Branch branch;
    if (plies == 1) {
        find_replies(tree, node, sampling.tolerance, &branch.replies);
        mean_of_rolls(branch.replies.values, node->states, value);
    } else {
        branch_begin(&branch, node, sampling);
        do
            take_step(tree, &branch);
        while (!is_precise(search, &branch, plies) && !search->abandoned);
        *value = branch.value;
    }

    /* Step 4. Keep the value, unless the search was cut short. */
    if (!search->abandoned)
        *entry = (Transposition){.key = key, .value = *value};
}
