/* The search for a cube action. It follows the rule of search.c, with the actions as the rivals. */
#include "eval/search/searcher.h"

#include "base/common.h"

#include <assert.h>

/* If a take changes a gammon's price by more than this, the checkers would be played otherwise. */
static const float SLIGHT_PRICE_CHANGE = 0.2F;

static bool take_changes_play(const Stakes *stakes, CubeState kept, CubeState taken)
{
    GammonPrices before = gammon_prices(stakes, OWNER_OWN, level_played_for(stakes, kept));
    GammonPrices after = gammon_prices(stakes, OWNER_OWN, level_played_for(stakes, taken));
    return fabsf(after.won - before.won) > SLIGHT_PRICE_CHANGE ||
           fabsf(after.lost - before.lost) > SLIGHT_PRICE_CHANGE;
}

/* One subtree serves for both no double and double, take, unless they need different plays. */
typedef struct {
    CubeState kept, taken;
    bool may_double;
    int count;
    Subtree *subtrees[2];
} CubeSubtrees;

static CubeDecision decision_of(const Searcher *searcher, const CubeSubtrees *cube,
                                const CubefulValue *kept, const CubefulValue *taken, int plies)
{
    return cube_decision(searcher_stakes(searcher), kept->chances, kept->equity[cube->kept],
                         cube->may_double ? taken->equity[cube->taken] : 0, plies);
}

/* Whether one of the concerns is close enough for a step at `ply` to be worth its price. `spread`
 * is that of not doubling. After a take the stakes are doubled, and so is the spread. */
static bool is_in_doubt(const Searcher *searcher, const CubeDecision *decision, unsigned concerns,
                        float spread, int ply)
{
    const SearchParameters *parameters = searcher->search.parameters;
    float price = searcher->effort.price * parameters->step_costs[ply];
    spread *= searcher->effort.caution * parameters->cube_caution;
    return price == 0 ||
           (decision->can_double && concerns & ABOUT_DOUBLE &&
            is_worth_a_look(gap_to_other_double(decision), parameters->errors.doubling * spread, 1,
                            price)) ||
           (decision->can_double && concerns & ABOUT_TAKE &&
            is_worth_a_look(gap_to_other_answer(decision), 2 * spread, 1, price));
}

static CubeDecision search_cube(Searcher *searcher, const Position *position,
                                const SearchLimits *limits, unsigned concerns)
{
    begin_question(searcher, position, limits);
    const Search *search = &searcher->search;
    const Stakes *stakes = searcher_stakes(searcher);
    Node root = searcher->root;
    CubeSubtrees cube = {.kept = lowest(root.states),
                         .taken = after_double(OWNER_OWN, lowest(root.states)),
                         .may_double = can_double(stakes, OWNER_OWN, lowest(root.states))};

    /* Step 1. Static evaluation. */
    CubefulValue value;
    root.states = with_doubles(stakes, OWNER_OWN, root.states);
    static_value(searcher->trees[0], &root, &value);
    CubeDecision decision = decision_of(searcher, &cube, &value, &value, 0);
    if (limits->plies == 0)
        return decision;

    /* Step 2. Set up the subtrees, which are then searched in step with each other. */
    cube.count = cube.may_double && take_changes_play(stakes, cube.kept, cube.taken) ? 2 : 1;
    for (int i = 0; i < cube.count; i++) {
        if (cube.count == 2)
            root.states = 1U << (i == 0 ? cube.kept : cube.taken);
        cube.subtrees[i] = &searcher->contenders[i].subtree;
        subtree_begin(cube.subtrees[i], &root, (Sampling){.tolerance = searcher->effort.tolerance});
    }
    const Subtree *kept = cube.subtrees[0];
    const Subtree *taken = cube.subtrees[cube.count - 1];

    /* Step 3. Iterative deepening. */
    for (int plies = 1; plies <= limits->plies; plies++) {
        /* Step 4. Stop if the action is clear, unless the equities are wanted too. */
        float spread =
            plies > 1 ? spread_of(search, kept, plies)
                      : predicted_spread(&search->parameters->errors.first_ply,
                                         first_symptoms(search, &kept->node, decision.chances));
        if (!(concerns & ABOUT_EQUITY) &&
            !is_in_doubt(searcher, &decision, concerns, spread, plies))
            break;

        /* Step 5. Search rolls until the equity is precise, and the action no longer in doubt. If
         * time runs out, the last whole ply stands. */
        CubeDecision deeper;
        do {
            if (!take_steps(searcher, cube.subtrees, cube.count))
                return decision;
            assert(progress_of(kept) == progress_of(taken));
            deeper = decision_of(searcher, &cube, &kept->value, &taken->value, kept->plies);
        } while (!is_precise(search, kept, plies) ||
                 (!has_finished_ply(kept, plies) &&
                  is_in_doubt(searcher, &deeper, concerns, spread_of(search, kept, plies), plies)));
        decision = deeper;
    }
    return decision;
}

CubeDecision judge_cube(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    return search_cube(searcher, position, limits, ABOUT_DOUBLE | ABOUT_TAKE | ABOUT_EQUITY);
}

CubeDecision choose_cube(Searcher *searcher, const Position *position, const SearchLimits *limits,
                         bool answering)
{
    return search_cube(searcher, position, limits, answering ? ABOUT_TAKE : ABOUT_DOUBLE);
}

float gap_to_other_double(const CubeDecision *decision)
{
    return fabsf(equity_if_doubled(decision) - decision->no_double);
}

float gap_to_other_answer(const CubeDecision *decision)
{
    float to_beaver = decision->can_beaver ? fabsf(decision->double_take) : INFINITY;
    return MIN(fabsf(decision->double_take - decision->double_pass), to_beaver);
}

void value_rolls(Searcher *searcher, const Position *position, const SearchLimits *limits,
                 RollValues *values)
{
    begin_question(searcher, position, limits);
    const Node *root = &searcher->root;
    const SearchParameters *parameters = searcher->search.parameters;
    Effort effort = effort_of(parameters, MIN(limits->plies + 1, MAX_PLIES), limits->breadth);
    Sampling sampling = {.tolerance = MIN(effort.tolerance, parameters->luck_tolerance)};
    Replies replies;
    find_replies(searcher->trees[0], root, sampling.tolerance, &replies);
    for (int roll = 0; roll < DISTINCT_ROLLS && limits->plies > 0; roll++)
        search_reply(searcher->trees[0], root, &replies, roll, limits->plies, sampling,
                     &replies.values[roll]);
    CubefulValue mean;
    mean_of_rolls(replies.values, root->states, &mean);
    for (int roll = 0; roll <= MEAN_ROLL; roll++) {
        const CubefulValue *value = roll == MEAN_ROLL ? &mean : &replies.values[roll];
        values->chances[roll] = value->chances;
        values->equities[roll] = value->equity[lowest(root->states)];
    }
}
