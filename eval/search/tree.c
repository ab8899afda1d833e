#include "eval/search/tree.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/bearoff/bearoff.h"

enum { TRANSPOSITIONS = 1 << 14 };

typedef struct {
    uint64_t key;
    CubefulValue value;
} Transposition;

typedef struct {
    Play play;
    Evaluation evaluation;
} Reply;

struct Tree {
    Search *search;
    uint64_t searches; /* joined so far, which tells their transpositions apart */
    Evaluator *evaluator;
    Conditions conditions; /* as the evaluator last heard them */
    Transposition *transpositions;
    PlayList legal;
    Play candidates[MAX_PLAYS];
    Evaluation evaluations[MAX_PLAYS];
};

Tree *tree_create(const Model *model, Backend backend, Error *error)
{
    Tree *tree = calloc(1, sizeof *tree); /* calloc: pages that are never used cost nothing */
    if (!tree || !(tree->transpositions = calloc(TRANSPOSITIONS, sizeof(Transposition))))
        out_of_memory(error);
    else if ((tree->evaluator = evaluator_create(model, backend, error))) {
        tree->conditions = usual_conditions(model);
        return tree;
    }
    tree_destroy(tree);
    return NULL;
}

void tree_destroy(Tree *tree)
{
    if (!tree)
        return;
    evaluator_destroy(tree->evaluator);
    free(tree->transpositions);
    free(tree);
}

void tree_join(Tree *tree, Search *search)
{
    tree->search = search;
    tree->searches++;
    Conditions conditions = {.triple = search->valuation->stakes.triple,
                             .use_tables = search->use_tables,
                             .score_matters = search->valuation->score_matters};
    if (conditions.triple != tree->conditions.triple ||
        conditions.use_tables != tree->conditions.use_tables ||
        conditions.score_matters != tree->conditions.score_matters)
        tree->evaluator->reset(tree->evaluator, conditions);
    tree->conditions = conditions;
}

static const Stakes *stakes_in(const Tree *tree)
{
    return &tree->search->valuation->stakes;
}

static void value_leaf(const Search *search, const Node *node, Evaluation evaluation,
                       CubefulValue *value)
{
    value_without_search(search->valuation, node, &evaluation, search->use_tables, value);
}

bool search_should_stop(Search *search)
{
    if ((search->cancelled && *search->cancelled) ||
        (search->deadline > 0 && wall_seconds() > search->deadline))
        search->abandoned = true;
    return search->abandoned;
}

/* What a play is worth to the side that makes it, once the opponent has had a chance to double.
 * `evaluation` is the evaluator's, and is used if `plies` is 0. */
static void value_of_play(Tree *tree, const Node *node, const Play *play,
                          const Evaluation *evaluation, int plies, CubefulValue *value)
{
    const Stakes *stakes = stakes_in(tree);
    Node next = {board_next(&node->board, play), !node->side,
                 with_doubles(stakes, !node->side, node->states)};
    if (plies == 0)
        value_leaf(tree->search, &next, evaluation_flipped(evaluation), value);
    else
        value_rolling(tree, &next, plies, value);
    apply_cube_action(stakes, next.side, node->states, value);

    value->chances = chances_flipped(value->chances);
    FOR_EACH_STATE (state, node->states)
        value->equity[state] = -value->equity[state];
}

/* What a node's plays are chosen for: the lowest of its cube states, which is the cube as it
 * stands. */
typedef struct {
    int level;
    GammonPrices prices;
    bool has_free_double;
} Aim;

static Aim focus_on(Tree *tree, const Node *node)
{
    const Stakes *stakes = stakes_in(tree);
    CubeState state = lowest(node->states);
    int level = level_played_for(stakes, state);
    evaluator_focus(tree->evaluator, &node->board);
    return (Aim){level, gammon_prices(stakes, node->side, level), has_free_double(stakes, state)};
}

/* Of the focus. Leaves them in the tree's candidates and evaluations. */
static int evaluate_candidates(Tree *tree, const Node *node, const Aim *aim, Dice dice,
                               Filter filter)
{
    generate_plays(&node->board, dice, &tree->legal);
    int count =
        shortlist_plays(tree->evaluator, &tree->legal, filter, aim->prices, tree->candidates);
    evaluate_plays(tree->evaluator, tree->candidates, count, tree->evaluations);
    return count;
}

static Chances chances_of_candidate(const Tree *tree, const Node *node, const Aim *aim,
                                    int candidate)
{
    return chances_at_level(tree->search->valuation, node->side, aim->level,
                            &tree->evaluations[candidate]);
}

static float equity_of_candidate(Tree *tree, const Node *node, int candidate)
{
    Node as_it_stands = {node->board, node->side, node->states & -node->states};
    CubefulValue value;
    value_of_play(tree, &as_it_stands, &tree->candidates[candidate], &tree->evaluations[candidate],
                  0, &value);
    return value.equity[lowest(node->states)];
}

int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged)
{
    Aim aim = focus_on(tree, node);
    int count = evaluate_candidates(tree, node, &aim, dice, filter);
    for (int i = 0; i < count; i++)
        judged[i] = (JudgedPlay){tree->candidates[i], chances_of_candidate(tree, node, &aim, i),
                                 equity_of_candidate(tree, node, i), 0};
    return count;
}

/* Its equity with a dead cube, which is quick to find. But a side with a free double may be too
 * good to make it, so no one level's payoffs fit, and the dead cube then only breaks ties. */
static float merit_of_candidate(Tree *tree, const Node *node, const Aim *aim, int candidate)
{
    const float tie_breaker = 1e-3F;
    const float *payoffs = stakes_in(tree)->payoffs[node->side][aim->level];
    float dead = expected_payoff(chances_of_candidate(tree, node, aim, candidate), payoffs);
    return aim->has_free_double ? equity_of_candidate(tree, node, candidate) + tie_breaker * dead
                                : dead;
}

/* The best play for a roll of the focus, without looking ahead. */
static void find_reply(Tree *tree, const Node *node, const Aim *aim, Dice dice, int plies,
                       Reply *reply)
{
    const Search *search = tree->search;
    /* Most of the time goes on the last ply, where doubles and races have many plays alike. */
    bool is_minor =
        plies == 1 && !aim->has_free_double && (is_double(dice) || !has_contact(&node->board));
    int count = evaluate_candidates(tree, node, aim, dice,
                                    is_minor ? search->minor_filter : search->filter);
    int best = 0;
    float best_merit = count > 1 ? merit_of_candidate(tree, node, aim, 0) : 0;
    for (int i = 1; i < count; i++) {
        float merit = merit_of_candidate(tree, node, aim, i);
        best = merit > best_merit ? i : best;
        best_merit = MAX(best_merit, merit);
    }
    reply->play = tree->candidates[best];
    reply->evaluation = tree->evaluations[best];
}

void value_of_roll(Tree *tree, const Node *node, Dice dice, int plies, CubefulValue *value)
{
    Aim aim = focus_on(tree, node);
    Reply reply;
    find_reply(tree, node, &aim, dice, plies, &reply);
    value_of_play(tree, node, &reply.play, &reply.evaluation, plies - 1, value);
}

/* Sums whole throws and divides once, so that a certain result stays exactly certain. */
void mean_of_rolls(const CubefulValue rolls[DISTINCT_ROLLS], CubeStates states, CubefulValue *mean)
{
    *mean = (CubefulValue){0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        float throws = is_double(ROLLS[roll]) ? 1 : 2;
        chances_add(&mean->chances, throws, rolls[roll].chances);
        FOR_EACH_STATE (state, states)
            mean->equity[state] += throws * rolls[roll].equity[state];
    }
    for (int result = 0; result < RESULTS; result++)
        mean->chances.chance[result] /= THROWS;
    FOR_EACH_STATE (state, states)
        mean->equity[state] /= THROWS;
}

void value_each_roll(Tree *tree, const Node *node, int plies, CubefulValue values[DISTINCT_ROLLS])
{
    Reply replies[DISTINCT_ROLLS];
    Aim aim = focus_on(tree, node);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) /* all before any moves the focus */
        find_reply(tree, node, &aim, ROLLS[roll], plies, &replies[roll]);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        value_of_play(tree, node, &replies[roll].play, &replies[roll].evaluation, plies - 1,
                      &values[roll]);
}

bool is_settled(const Search *search, const Node *node)
{
    const Stakes *stakes = &search->valuation->stakes;
    if (is_finished(&node->board))
        return true;
    return search->use_tables && is_two_sided(&node->board) &&
           (top_level(stakes) == 0 || table_knows_equities(stakes, &node->board));
}

void value_rolling(Tree *tree, const Node *node, int plies, CubefulValue *value)
{
    Search *search = tree->search;
    if (plies == 0 || is_settled(search, node) || search_should_stop(search)) {
        value_leaf(search, node, evaluate_position(tree->evaluator, &node->board), value);
        return;
    }
    uint64_t question = (uint64_t)node->states << 8 | (uint64_t)(2 * plies + node->side);
    uint64_t key =
        board_hash(&node->board) ^ (tree->searches << 32 ^ question) * 0x9e3779b97f4a7c15;
    Transposition *entry = &tree->transpositions[key % TRANSPOSITIONS];
    if (entry->key == key) {
        *value = entry->value;
        return;
    }
    CubefulValue rolls[DISTINCT_ROLLS];
    value_each_roll(tree, node, plies, rolls);
    mean_of_rolls(rolls, node->states, value);
    if (!search->abandoned)
        *entry = (Transposition){key, *value};
}
