#include "eval/search/tree.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

enum { TRANSPOSITIONS = 1 << 14 };

struct Tree {
    Search *search;
    Evaluator *evaluator;
    Conditions conditions; /* those that the evaluator was last given */
    Transposition *transpositions;
    uint64_t salt; /* changing it empties the table */
    bool forgets;  /* after each question, as an outside net may be trained between them */
    int64_t evaluated;
    PlayList legal;
    int32_t scores[MAX_PLAYS];
    Play candidates[MAX_PLAYS];
    Evaluation evaluations[MAX_PLAYS];
};

Tree *tree_create(const Model *model, Backend backend, Error *error)
{
    Tree *tree = calloc(1, sizeof *tree); /* calloc: pages that are never used cost nothing */
    if (!tree || !(tree->transpositions = calloc(TRANSPOSITIONS, sizeof(Transposition))))
        out_of_memory(error);
    else if ((tree->evaluator = evaluator_create(model, backend, error))) {
        tree->forgets = backend.outside;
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
    tree->salt += tree->forgets;
    Conditions conditions = {.triple = search->valuation->stakes.triple,
                             .use_tables = search->use_tables,
                             .score_matters = search->valuation->score_matters};
    if (conditions.triple != tree->conditions.triple ||
        conditions.use_tables != tree->conditions.use_tables ||
        conditions.score_matters != tree->conditions.score_matters)
        tree->evaluator->reset(tree->evaluator, conditions);
    tree->conditions = conditions;
}

Search *search_of(const Tree *tree)
{
    return tree->search;
}

Evaluator *tree_evaluator(const Tree *tree)
{
    return tree->evaluator;
}

int64_t tree_evaluations(const Tree *tree)
{
    return tree->evaluated;
}

uint64_t question_key(const Tree *tree)
{
    return hash_mixed(tree->search->key, tree->salt);
}

Transposition *transposition_for(Tree *tree, uint64_t key)
{
    return &tree->transpositions[key % TRANSPOSITIONS];
}

bool search_should_stop(Search *search)
{
    if ((search->cancelled && *search->cancelled) ||
        (search->deadline > 0 && wall_seconds() > search->deadline))
        search->abandoned = true;
    return search->abandoned;
}

bool is_settled(const Search *search, const Node *node)
{
    const Stakes *stakes = &search->valuation->stakes;
    if (is_finished(&node->board))
        return true;
    return search->use_tables && is_two_sided(&node->board) &&
           (top_level(stakes) == 0 || table_knows_equities(stakes, &node->board));
}

Node node_after(const Search *search, const Node *node, const Play *play)
{
    return (Node){.board = board_next(&node->board, play),
                  .side = !node->side,
                  .states = with_doubles(&search->valuation->stakes, !node->side, node->states)};
}

void back_up(const Search *search, const Node *node, CubefulValue *value)
{
    apply_cube_action(&search->valuation->stakes, !node->side, node->states, value);
    value->chances = chances_flipped(value->chances);
    FOR_EACH_STATE (state, node->states)
        value->equity[state] = -value->equity[state];
}

void static_value(Tree *tree, const Node *node, CubefulValue *value)
{
    const Search *search = tree->search;
    tree->evaluated++;
    Evaluation evaluation = evaluate_position(tree->evaluator, &node->board);
    value_without_search(search->valuation, node, &evaluation, search->use_tables, value);
}

static void evaluate_candidates(Tree *tree, int count)
{
    evaluate_plays(tree->evaluator, tree->candidates, count, tree->evaluations);
    tree->evaluated += count;
}

/* The value of one of the tree's candidates at 0 plies, for the side that plays it. */
static void value_of_candidate(const Tree *tree, const Node *node, int candidate,
                               CubefulValue *value)
{
    const Search *search = tree->search;
    Node next = node_after(search, node, &tree->candidates[candidate]);
    Evaluation evaluation;
    if (search->valuation->score_matters)
        flip_evaluation(&tree->evaluations[candidate], &evaluation);
    else
        flip_money_part(&tree->evaluations[candidate], &evaluation);
    value_without_search(search->valuation, &next, &evaluation, search->use_tables, value);
    back_up(search, node, value);
}

/* What a node's plays try to maximise. One play serves all of the node's cube states, and is chosen
 * for the lowest, which is the cube as it stands. */
typedef struct {
    int level;
    const float *payoffs;
    GammonPrices prices;
    bool has_free_double;
} Objective;

static Objective focus_on(Tree *tree, const Node *node)
{
    const Stakes *stakes = &tree->search->valuation->stakes;
    CubeState state = lowest(node->states);
    int level = level_played_for(stakes, state);
    evaluator_focus(tree->evaluator, &node->board);
    return (Objective){.level = level,
                       .payoffs = stakes->payoffs[node->side][level],
                       .prices = gammon_prices(stakes, node->side, level),
                       .has_free_double = has_free_double(stakes, state)};
}

static Chances chances_of_candidate(const Tree *tree, const Node *node, const Objective *objective,
                                    int candidate)
{
    return chances_at_level(tree->search->valuation, node->side, objective->level,
                            &tree->evaluations[candidate]);
}

static float equity_of_candidate(const Tree *tree, const Node *node, int candidate)
{
    Node as_it_stands = {
        .board = node->board, .side = node->side, .states = 1U << lowest(node->states)};
    CubefulValue value;
    value_of_candidate(tree, &as_it_stands, candidate, &value);
    return value.equity[lowest(node->states)];
}

int judge_plays(Tree *tree, const Node *node, Dice dice, Filter filter, JudgedPlay *judged)
{
    Objective objective = focus_on(tree, node);
    generate_plays(&node->board, dice, &tree->legal);
    int count =
        shortlist_plays(tree->evaluator, &tree->legal, filter, objective.prices, tree->candidates);
    evaluate_candidates(tree, count);
    for (int i = 0; i < count; i++)
        judged[i] = (JudgedPlay){.play = tree->candidates[i],
                                 .chances = chances_of_candidate(tree, node, &objective, i),
                                 .equity = equity_of_candidate(tree, node, i)};
    return count;
}

/* Inside the tree, plays are compared by cubeless equity, which is quick to find. A side with a
 * free double may be too good to make it, so it is not known which level's payoffs apply. Then the
 * cubeful equity is used, and the cubeless one only breaks ties. */
static float ordering_equity(const Tree *tree, const Node *node, const Objective *objective,
                             int candidate)
{
    const float tie_breaker = 1e-3F;
    float dead =
        expected_payoff(chances_of_candidate(tree, node, objective, candidate), objective->payoffs);
    return objective->has_free_double
               ? equity_of_candidate(tree, node, candidate) + tie_breaker * dead
               : dead;
}

/* Forward pruning. Copies to `chosen` the pruning net's favourite of the legal plays, and its
 * rivals for as long as the expected gain is worth the price. Returns how many. */
static int plausible_plays(Tree *tree, const Objective *objective, float price, Play *chosen)
{
    Evaluator *evaluator = tree->evaluator;
    const PlayList *legal = &tree->legal;
    int32_t *scores = tree->scores;
    if (legal->count == 1 || price == 0 || !evaluator->score ||
        !evaluator->score(evaluator, legal, objective->prices, scores)) {
        memcpy(chosen, legal->plays, legal->count * sizeof *chosen);
        return legal->count;
    }

    int32_t best = tag_with_indices(scores, legal->count, scores);

    /* Scores are in units of the swing between a win and a loss. */
    float price_in_swings = price / swing_of(objective->payoffs);
    float spread = tree->search->parameters->errors.pruner;
    int count = 0;
    for (int32_t last = best;;) {
        chosen[count++] = legal->plays[last & INDEX_MASK];
        int32_t next = INT32_MIN;
        for (int i = 0; i < legal->count; i++)
            next = MAX(next, scores[i] < last ? scores[i] : INT32_MIN);
        float gap = (float)((int64_t)best - next) / SCORE_SCALE;
        if (count == legal->count || !is_worth_a_look(gap, spread, count, price_in_swings))
            return count;
        last = next;
    }
}

static int best_candidate(const Tree *tree, const Node *node, const Objective *objective, int first,
                          int end)
{
    assert(first < end); /* a roll that cannot be played has the empty play */
    int best = first;
    float best_equity = end - first > 1 ? ordering_equity(tree, node, objective, first) : 0;
    for (int i = first + 1; i < end; i++) {
        float equity = ordering_equity(tree, node, objective, i);
        best = equity > best_equity ? i : best;
        best_equity = MAX(best_equity, equity);
    }
    return best;
}

/* Evaluates the candidates of the rolls from `first` to before `end`, in one batch. `starts` says
 * where each roll's begin. */
static void choose_replies(Tree *tree, const Node *node, const Objective *objective,
                           const int *starts, int first, int end, Replies *replies)
{
    evaluate_candidates(tree, starts[end]);
    for (int roll = first; roll < end; roll++) {
        int best = best_candidate(tree, node, objective, starts[roll], starts[roll + 1]);
        replies->plays[roll] = tree->candidates[best];
        value_of_candidate(tree, node, best, &replies->values[roll]);
    }
}

void find_replies(Tree *tree, const Node *node, float tolerance, Replies *replies)
{
    Objective objective = focus_on(tree, node);
    int starts[DISTINCT_ROLLS + 1] = {0};
    int first = 0; /* the first roll of the batch */
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(&node->board, ROLLS[roll], &tree->legal);
        if (starts[roll] + tree->legal.count > MAX_PLAYS) { /* the batch is full, which is rare */
            choose_replies(tree, node, &objective, starts, first, roll, replies);
            first = roll;
            starts[roll] = 0;
        }
        float price = tree->search->parameters->reply_price * tolerance_of_roll(tolerance, roll);
        starts[roll + 1] = starts[roll] + plausible_plays(tree, &objective, price,
                                                          &tree->candidates[starts[roll]]);
    }
    choose_replies(tree, node, &objective, starts, first, DISTINCT_ROLLS, replies);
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
