#include "eval/search/tree.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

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
    uint64_t searches; /* how many so far; it is part of each key, so the table needs no clearing */
    Evaluator *evaluator;
    Conditions conditions; /* those that the evaluator was last given */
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

/* `played` is the evaluation for the side that has just played to the node. */
static void value_leaf(const Search *search, const Node *node, const Evaluation *played,
                       CubefulValue *value)
{
    Evaluation evaluation;
    if (search->valuation->score_matters)
        evaluation = evaluation_flipped(played);
    else
        flip_money_part(played, &evaluation);
    value_without_search(search->valuation, node, &evaluation, search->use_tables, value);
}

bool search_should_stop(Search *search)
{
    if ((search->cancelled && *search->cancelled) ||
        (search->deadline > 0 && wall_seconds() > search->deadline))
        search->abandoned = true;
    return search->abandoned;
}

/* A play's value for the side that makes it, once the opponent has had a chance to double.
 * `evaluation` is the evaluator's, and is used if `plies` is 0. */
static void value_of_play(Tree *tree, const Node *node, const Play *play,
                          const Evaluation *evaluation, int plies, CubefulValue *value)
{
    const Stakes *stakes = stakes_in(tree);
    Node next = {.board = board_next(&node->board, play),
                 .side = !node->side,
                 .states = with_doubles(stakes, !node->side, node->states)};
    if (plies == 0)
        value_leaf(tree->search, &next, evaluation, value);
    else
        value_rolling(tree, &next, plies, value);
    apply_cube_action(stakes, next.side, node->states, value);

    value->chances = chances_flipped(value->chances);
    FOR_EACH_STATE (state, node->states)
        value->equity[state] = -value->equity[state];
}

/* What a node's plays try to maximise. One play serves all of the node's cube states, and is chosen
 * for the lowest, which is the cube as it stands. */
typedef struct {
    int level;
    GammonPrices prices;
    bool has_free_double;
} Objective;

static Objective focus_on(Tree *tree, const Node *node)
{
    const Stakes *stakes = stakes_in(tree);
    CubeState state = lowest(node->states);
    int level = level_played_for(stakes, state);
    evaluator_focus(tree->evaluator, &node->board);
    return (Objective){.level = level,
                       .prices = gammon_prices(stakes, node->side, level),
                       .has_free_double = has_free_double(stakes, state)};
}

/* For a node whose rolls are all to be searched, here or by other threads. */
static Objective focus_on_every_roll(Tree *tree, const Node *node)
{
    Objective objective = focus_on(tree, node);
    if (tree->evaluator->expect_every_roll)
        tree->evaluator->expect_every_roll(tree->evaluator);
    return objective;
}

/* Fills the tree's candidates and evaluations with the plays that pass the filter, and returns how
 * many. The evaluator's focus must be the node's board. */
static int evaluate_candidates(Tree *tree, const Node *node, const Objective *objective, Dice dice,
                               Filter filter)
{
    generate_plays(&node->board, dice, &tree->legal);
    int count =
        shortlist_plays(tree->evaluator, &tree->legal, filter, objective->prices, tree->candidates);
    assert(count >= 1); /* a roll that cannot be played has the empty play */
    evaluate_plays(tree->evaluator, tree->candidates, count, tree->evaluations);
    return count;
}

static Chances chances_of_candidate(const Tree *tree, const Node *node, const Objective *objective,
                                    int candidate)
{
    return chances_at_level(tree->search->valuation, node->side, objective->level,
                            &tree->evaluations[candidate]);
}

static float equity_of_candidate(Tree *tree, const Node *node, int candidate)
{
    Node as_it_stands = {
        .board = node->board, .side = node->side, .states = 1U << lowest(node->states)};
    CubefulValue value;
    value_of_play(tree, &as_it_stands, &tree->candidates[candidate], &tree->evaluations[candidate],
                  0, &value);
    return value.equity[lowest(node->states)];
}

int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged)
{
    Objective objective = focus_on(tree, node);
    int count = evaluate_candidates(tree, node, &objective, dice, filter);
    for (int i = 0; i < count; i++)
        judged[i] = (JudgedPlay){.play = tree->candidates[i],
                                 .chances = chances_of_candidate(tree, node, &objective, i),
                                 .equity = equity_of_candidate(tree, node, i)};
    return count;
}

/* Inside the tree, plays are compared by cubeless equity, which is quick to find. A side with a
 * free double may be too good to make it, so it is not known which level's payoffs apply. Then the
 * cubeful equity is used, and the cubeless one only breaks ties. */
static float ordering_equity(Tree *tree, const Node *node, const Objective *objective,
                             int candidate)
{
    const float tie_breaker = 1e-3F;
    const float *payoffs = stakes_in(tree)->payoffs[node->side][objective->level];
    float dead = expected_payoff(chances_of_candidate(tree, node, objective, candidate), payoffs);
    return objective->has_free_double
               ? equity_of_candidate(tree, node, candidate) + tie_breaker * dead
               : dead;
}

/* The best play for a roll of the focus, without looking ahead. */
static void find_reply(Tree *tree, const Node *node, const Objective *objective, Dice dice,
                       int plies, Reply *reply)
{
    const Search *search = tree->search;
    /* Most of the time goes on the last ply, where doubles and races have many plays alike. */
    bool is_minor = plies == 1 && !objective->has_free_double &&
                    (is_double(dice) || !has_contact(&node->board));
    int count = evaluate_candidates(tree, node, objective, dice,
                                    is_minor ? search->minor_filter : search->filter);
    int best = 0;
    float best_equity = count > 1 ? ordering_equity(tree, node, objective, 0) : 0;
    for (int i = 1; i < count; i++) {
        float equity = ordering_equity(tree, node, objective, i);
        best = equity > best_equity ? i : best;
        best_equity = MAX(best_equity, equity);
    }
    reply->play = tree->candidates[best];
    reply->evaluation = tree->evaluations[best];
}

void value_of_roll(Tree *tree, const Node *node, Dice dice, int plies, CubefulValue *value)
{
    assert(plies >= 1);
    Objective objective = focus_on_every_roll(tree, node);
    Reply reply;
    find_reply(tree, node, &objective, dice, plies, &reply);
    value_of_play(tree, node, &reply.play, &reply.evaluation, plies - 1, value);
}

/* mean = Σ throws × value / 36. It divides only once, so that a chance of 1 stays exactly 1. */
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
    assert(plies >= 1);
    Reply replies[DISTINCT_ROLLS];
    Objective objective = focus_on_every_roll(tree, node);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) /* first, as going deeper moves the focus */
        find_reply(tree, node, &objective, ROLLS[roll], plies, &replies[roll]);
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
        Evaluation evaluation = evaluate_position(tree->evaluator, &node->board);
        value_without_search(search->valuation, node, &evaluation, search->use_tables, value);
        return;
    }

    /* The key covers the board, the cube states, the depth, the side, and which search this is. */
    uint64_t question = (uint64_t)node->states << 8 | (uint64_t)(2 * plies + node->side);
    uint64_t key = board_hash(&node->board) ^ (tree->searches << 32 ^ question) * GOLDEN_RATIO;
    Transposition *entry = &tree->transpositions[key % TRANSPOSITIONS];
    if (entry->key == key) {
        *value = entry->value;
        return;
    }
    CubefulValue rolls[DISTINCT_ROLLS];
    value_each_roll(tree, node, plies, rolls);
    mean_of_rolls(rolls, node->states, value);
    if (!search->abandoned)
        *entry = (Transposition){.key = key, .value = *value};
}
