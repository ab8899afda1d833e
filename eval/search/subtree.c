#include "eval/search/subtree.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

enum { STEPS_A_PLY = DISTINCT_ROLLS / ROLLS_A_STEP };

/* Each of the first five steps has every die once. Doubles come last, as they are half as likely.
 */
static const Dice ROLL_ORDER[DISTINCT_ROLLS] = {
    {2, 1}, {5, 3}, {6, 4}, {3, 1}, {4, 2}, {6, 5}, {4, 3}, {5, 1}, {6, 2}, {3, 2}, {5, 4},
    {6, 1}, {4, 1}, {5, 2}, {6, 3}, {1, 1}, {4, 4}, {5, 5}, {2, 2}, {3, 3}, {6, 6}};

static int roll_at(const Subtree *subtree, int place)
{
    return roll_index(
        ROLL_ORDER[(place + subtree->sampling.rotation * ROLLS_A_STEP) % DISTINCT_ROLLS]);
}

/* With the cube as it stands. */
static float equity_of(const Subtree *subtree, const CubefulValue *value)
{
    return value->equity[lowest(subtree->node.states)];
}

void subtree_begin(Subtree *subtree, const Node *node, Sampling sampling)
{
    subtree->node = *node; /* member by member, as most of a subtree is not yet needed */
    subtree->sampling = sampling;
    subtree->plies = 0;
    subtree->searched = DISTINCT_ROLLS;
    subtree->is_settled = false;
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
static float guess_spread(const Search *search, const Subtree *subtree, int plies)
{
    const NetErrors *errors = &search->parameters->errors;
    return predicted_spread(plies == 2 ? &errors->second_ply : &errors->later_ply,
                            subtree->symptoms);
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

static float spread_within_ply(const Search *search, const Subtree *subtree)
{
    if (subtree->searched == DISTINCT_ROLLS)
        return 0;
    float sum = equity_of(subtree, &subtree->changes);
    float seen = subtree->squared_changes - sum * sum / weight_of_sample(search, subtree->throws);
    float guessed_throws = 2 * search->parameters->guess_in_rolls;
    float guessed = guessed_throws * subtree->guessed_spread * subtree->guessed_spread;
    float variance = (MAX(seen, 0) + guessed) / ((float)subtree->throws + guessed_throws);
    return spread_of_rest(search, sqrtf(variance), subtree->searched, subtree->throws);
}

float spread_of(const Search *search, const Subtree *subtree, int plies)
{
    assert(subtree->plies >= 1);
    if (subtree->is_settled)
        return 0;
    float now = spread_within_ply(search, subtree);
    float next =
        subtree->plies < plies
            ? spread_of_rest(search, guess_spread(search, subtree, subtree->plies + 1), 0, 0)
            : 0;
    return sqrtf(now * now + next * next);
}

/* The last rolls of a bear-off are never sampled. They are cheap, and one of them can be all that
 * the cube formula has missed. */
bool is_precise(const Search *search, const Subtree *subtree, int plies)
{
    return has_finished_ply(subtree, plies) ||
           (subtree->plies == plies && !is_two_sided(&subtree->node.board) &&
            spread_within_ply(search, subtree) < subtree->sampling.tolerance);
}

static void take_first_step(Tree *tree, Subtree *subtree)
{
    const Search *search = search_of(tree);
    const Node *node = &subtree->node;
    static_value(tree, node, &subtree->value);
    subtree->equity_before = equity_of(subtree, &subtree->value);
    subtree->symptoms = first_symptoms(search, node, subtree->value.chances);
    subtree->is_settled = is_settled(search, node);
    if (subtree->is_settled)
        return;

    find_replies(tree, node, subtree->sampling.tolerance, &subtree->replies);
    mean_of_rolls(subtree->replies.values, node->states, &subtree->value);
    float variance = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        float luck = equity_of(subtree, &subtree->replies.values[roll]) -
                     equity_of(subtree, &subtree->value);
        variance += roll_chance(ROLLS[roll]) * luck * luck;
    }
    subtree->symptoms.volatility = sqrtf(variance);
}

int open_step(Subtree *subtree, int wanted)
{
    if (subtree->searched == DISTINCT_ROLLS) {
        assert(subtree->plies <= MAX_PLIES);
        if (++subtree->plies == 1 || subtree->is_settled)
            return subtree->plies == 1;
        subtree->searched = subtree->fetching = subtree->throws = 0;
        subtree->equity_before = equity_of(subtree, &subtree->value);
        subtree->changes = (CubefulValue){0};
        subtree->squared_changes = 0;
    }
    subtree->fetched = subtree->fetching;
    if (subtree->fetched < subtree->searched + ROLLS_A_STEP)
        subtree->fetching = MIN(subtree->fetched + MAX(wanted, ROLLS_A_STEP), DISTINCT_ROLLS);
    return subtree->fetching - subtree->fetched;
}

void do_task(Tree *tree, Subtree *subtree, int task)
{
    if (subtree->plies == 1) {
        take_first_step(tree, subtree);
        return;
    }
    int roll = roll_at(subtree, subtree->fetched + task);
    search_reply(tree, &subtree->node, &subtree->replies, roll, subtree->plies - 1,
                 subtree->sampling, &subtree->deeper[roll]);
}

static void take_in_roll(Subtree *subtree, int roll)
{
    CubefulValue *value = &subtree->replies.values[roll];
    const CubefulValue *deeper = &subtree->deeper[roll];
    int throws = is_double(ROLLS[roll]) ? 1 : 2;
    float change = equity_of(subtree, deeper) - equity_of(subtree, value);
    subtree->throws += throws;
    subtree->squared_changes += (float)throws * change * change;
    chances_add(&subtree->changes.chances, (float)throws, deeper->chances);
    chances_add(&subtree->changes.chances, (float)-throws, value->chances);
    FOR_EACH_STATE (state, subtree->node.states)
        subtree->changes.equity[state] +=
            (float)throws * (deeper->equity[state] - value->equity[state]);
    *value = *deeper;
}

/* Adds the common change to the rolls that are a ply short. The result stays within what some roll
 * has shown, so that no law of the game or the cube is broken by extrapolation. */
static void extrapolate(const Search *search, Subtree *subtree)
{
    CubefulValue *value = &subtree->value;
    float weight =
        (float)(THROWS - subtree->throws) / THROWS / weight_of_sample(search, subtree->throws);
    ResultSet possible = 0;
    for (int result = 0; result < RESULTS; result++)
        possible |= (unsigned)(value->chances.chance[result] > 0) << result;
    chances_add(&value->chances, weight, subtree->changes.chances);
    value->chances = chances_normalised(value->chances, possible);

    FOR_EACH_STATE (state, subtree->node.states) {
        float least = INFINITY;
        float most = -INFINITY;
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            least = MIN(least, subtree->replies.values[roll].equity[state]);
            most = MAX(most, subtree->replies.values[roll].equity[state]);
        }
        float equity = value->equity[state] + weight * subtree->changes.equity[state];
        value->equity[state] = CLAMP(equity, least, most);
    }
}

void close_step(const Search *search, Subtree *subtree)
{
    if (subtree->searched < DISTINCT_ROLLS) {
        if (subtree->searched == 0)
            subtree->guessed_spread = guess_spread(search, subtree, subtree->plies);
        for (int i = 0; i < ROLLS_A_STEP; i++)
            take_in_roll(subtree, roll_at(subtree, subtree->searched++));
        assert(subtree->searched <= subtree->fetching);
        mean_of_rolls(subtree->replies.values, subtree->node.states, &subtree->value);
        if (subtree->searched < DISTINCT_ROLLS)
            extrapolate(search, subtree);
    }
    subtree->symptoms.surprise =
        fabsf(equity_of(subtree, &subtree->value) - subtree->equity_before);
}

void take_step(Tree *tree, Subtree *subtree)
{
    int tasks = open_step(subtree, 0);
    for (int task = 0; task < tasks; task++)
        do_task(tree, subtree, task);
    close_step(search_of(tree), subtree);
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
    Subtree subtree;
    if (plies == 1) {
        find_replies(tree, node, sampling.tolerance, &subtree.replies);
        mean_of_rolls(subtree.replies.values, node->states, value);
    } else {
        subtree_begin(&subtree, node, sampling);
        do
            take_step(tree, &subtree);
        while (!is_precise(search, &subtree, plies) && !search->abandoned);
        *value = subtree.value;
    }

    /* Step 4. Keep the value, unless the search was cut short. */
    if (!search->abandoned)
        *entry = (Transposition){.key = key, .value = *value};
}
