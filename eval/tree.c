#include "eval/tree.h"

#include "base/clock.h"
#include "base/common.h"
#include "eval/bearoff.h"

enum { REMEMBERED_NODES = 1 << 14 };

typedef struct {
    uint64_t key;
    Value value;
} Remembered;

typedef struct {
    Play play;
    Appraisal appraisal;
} Reply;

struct Tree {
    Quest *quest;
    Evaluator *evaluator;
    Remembered *remembered;
    GammonPrices prices[2];
    PlayList legal;
    Play candidates[MAX_PLAYS];
    Appraisal appraisals[MAX_PLAYS];
};

Tree *tree_create(const Model *model, Backend backend, Error *error)
{
    Tree *tree = calloc(1, sizeof *tree); /* calloc: pages that are never used cost nothing */
    if (!tree || !(tree->remembered = calloc(REMEMBERED_NODES, sizeof(Remembered))))
        out_of_memory(error);
    else if ((tree->evaluator = evaluator_create(model, backend, error)))
        return tree;
    tree_destroy(tree);
    return NULL;
}

void tree_destroy(Tree *tree)
{
    if (!tree)
        return;
    evaluator_destroy(tree->evaluator);
    free(tree->remembered);
    free(tree);
}

void tree_join(Tree *tree, Quest *quest)
{
    tree->quest = quest;
    evaluator_set_rules(tree->evaluator, quest->triple, quest->use_tables);
    for (int side = 0; side < 2; side++)
        tree->prices[side] = gammon_prices(&quest->stakes, side);
}

static void value_leaf(const Quest *quest, const Node *node, Appraisal appraisal, Value *value)
{
    const Stakes *stakes = &quest->stakes;
    value->outcome = appraisal.outcome;
    if (is_unlimited(stakes))
        spread_equities(stakes, node->side, node->states,
                        money_equities(&node->board, appraisal, quest->use_tables), value);
    else
        estimate_equities(stakes, node->side, node->states, cube_efficiency(&node->board),
                          appraisal, value);
}

bool quest_should_stop(Quest *quest)
{
    if ((quest->cancelled && *quest->cancelled) ||
        (quest->deadline > 0 && wall_seconds() > quest->deadline))
        quest->abandoned = true;
    return quest->abandoned;
}

/* What a play is worth to the side that makes it, once the opponent has had a chance to double.
 * `appraisal` is the evaluator's, and is used if `plies` is 0. */
static void value_of_play(Tree *tree, const Node *node, const Play *play,
                          const Appraisal *appraisal, int plies, Value *value)
{
    const Stakes *stakes = &tree->quest->stakes;
    Node next = {board_next(&node->board, play), !node->side,
                 with_doubles(stakes, !node->side, node->states)};
    if (plies == 0)
        value_leaf(tree->quest, &next, appraisal_flipped(*appraisal), value);
    else
        value_rolling(tree, &next, plies, value);
    apply_cube_action(stakes, next.side, node->states, value);

    value->outcome = outcome_flipped(value->outcome);
    FOR_EACH_STATE (state, node->states)
        value->equity[state] = -value->equity[state];
}

static void focus_on(Tree *tree, const Node *node)
{
    evaluator_set_prices(tree->evaluator, tree->prices[node->side]);
    evaluator_focus(tree->evaluator, &node->board);
}

/* Of the focus. Leaves them in the tree's candidates and appraisals. */
static int evaluate_candidates(Tree *tree, const Node *node, Dice dice, Filter filter)
{
    generate_plays(&node->board, dice, &tree->legal);
    int count = shortlist_plays(tree->evaluator, &tree->legal, filter, tree->candidates);
    evaluate_plays(tree->evaluator, tree->candidates, count, tree->appraisals);
    return count;
}

/* Plays are chosen for the lowest of the node's cube states: the cube as it stands. */
static float equity_of_candidate(Tree *tree, const Node *node, int candidate)
{
    Node as_it_stands = {node->board, node->side, node->states & -node->states};
    Value value;
    value_of_play(tree, &as_it_stands, &tree->candidates[candidate], &tree->appraisals[candidate],
                  0, &value);
    return value.equity[lowest(node->states)];
}

int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged)
{
    focus_on(tree, node);
    int count = evaluate_candidates(tree, node, dice, filter);
    for (int i = 0; i < count; i++)
        judged[i] = (JudgedPlay){tree->candidates[i], tree->appraisals[i].outcome,
                                 equity_of_candidate(tree, node, i), 0};
    return count;
}

/* The best play for a roll of the focus, by the worth of its outcome at the score. */
static Reply best_reply(Tree *tree, const Node *node, Dice dice)
{
    int count = evaluate_candidates(tree, node, dice, tree->quest->filter);
    GammonPrices prices = tree->prices[node->side];
    const float worth[RESULTS] = {1,  1 + prices.won,   1 + 2 * prices.won,
                                  -1, -1 - prices.lost, -1 - 2 * prices.lost};
    int best = 0;
    float best_worth = outcome_worth(tree->appraisals[0].outcome, worth);
    for (int i = 1; i < count; i++) {
        float candidate_worth = outcome_worth(tree->appraisals[i].outcome, worth);
        best = candidate_worth > best_worth ? i : best;
        best_worth = MAX(best_worth, candidate_worth);
    }
    return (Reply){tree->candidates[best], tree->appraisals[best]};
}

void value_of_roll(Tree *tree, const Node *node, Dice dice, int plies, Value *value)
{
    focus_on(tree, node);
    Reply reply = best_reply(tree, node, dice);
    value_of_play(tree, node, &reply.play, &reply.appraisal, plies - 1, value);
}

/* Sums whole throws and divides once, so that a certain result stays exactly certain. */
void mean_of_rolls(const Value rolls[DISTINCT_ROLLS], CubeStates states, Value *mean)
{
    *mean = (Value){0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        float throws = is_double(ROLLS[roll]) ? 1 : 2;
        outcome_add(&mean->outcome, throws, rolls[roll].outcome);
        FOR_EACH_STATE (state, states)
            mean->equity[state] += throws * rolls[roll].equity[state];
    }
    for (int result = 0; result < RESULTS; result++)
        mean->outcome.chance[result] /= THROWS;
    FOR_EACH_STATE (state, states)
        mean->equity[state] /= THROWS;
}

void value_each_roll(Tree *tree, const Node *node, int plies, Value values[DISTINCT_ROLLS])
{
    Reply replies[DISTINCT_ROLLS];
    focus_on(tree, node);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) /* all before any moves the focus */
        replies[roll] = best_reply(tree, node, ROLLS[roll]);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        value_of_play(tree, node, &replies[roll].play, &replies[roll].appraisal, plies - 1,
                      &values[roll]);
}

bool is_settled(const Quest *quest, const Node *node)
{
    const Stakes *stakes = &quest->stakes;
    bool no_cube = stakes->doubles_below[0] + stakes->doubles_below[1] == 0;
    if (is_finished(&node->board))
        return true;
    return quest->use_tables && is_two_sided(&node->board) &&
           (no_cube || table_knows_equities(stakes, &node->board));
}

void value_rolling(Tree *tree, const Node *node, int plies, Value *value)
{
    Quest *quest = tree->quest;
    if (plies == 0 || is_settled(quest, node) || (plies > 1 && quest_should_stop(quest))) {
        value_leaf(quest, node, evaluate_position(tree->evaluator, &node->board), value);
        return;
    }
    uint64_t question = (uint64_t)node->states << 8 | (uint64_t)(2 * plies + node->side);
    uint64_t key =
        board_hash(&node->board) ^ (quest->identity << 32 ^ question) * 0x9e3779b97f4a7c15;
    Remembered *entry = &tree->remembered[key % REMEMBERED_NODES];
    if (entry->key == key) {
        *value = entry->value;
        return;
    }
    Value rolls[DISTINCT_ROLLS];
    value_each_roll(tree, node, plies, rolls);
    mean_of_rolls(rolls, node->states, value);
    if (!quest->abandoned)
        *entry = (Remembered){key, *value};
}
