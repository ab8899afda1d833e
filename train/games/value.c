#include "train/games/value.h"

#include "eval/cube/cube_rule.h"

#include <math.h>

void value_at_stakes(const Valuation *valuation, const Node *node, const Evaluation *evaluation,
                     CubefulValue *value)
{
    Evaluation under_rule;
    if (valuation->stakes.triple != TRIPLE_STANDARD) {
        under_rule = *evaluation;
        apply_triple_rule(&under_rule, valuation->stakes.triple);
        evaluation = &under_rule;
    }
    value_without_search(valuation, node, evaluation, true, value);
}

Value value_of_evaluation(const GameStakes *stakes, const SidedBoard *at,
                          const Evaluation *evaluation)
{
    Value value = {0};
    memcpy(value.chances, evaluation->chances, sizeof value.chances);
    for (int which = 0; which < stakes->valuation_count; which++) {
        const Valuation *valuation = &stakes->valuations[which];
        Node node = {
            .board = at->board, .side = at->side, .states = taught_states(&valuation->stakes)};
        CubefulValue cubeful;
        value_at_stakes(valuation, &node, evaluation, &cubeful);
        FOR_EACH_STATE (state, node.states)
            value.equities[which][state] = cubeful.equity[state];
    }
    return value;
}

int best_evaluation(const Evaluation *evaluations, int count, Head head, float noise,
                    Random *random)
{
    int best = 0;
    float best_equity = -INFINITY;
    for (int i = 0; count > 1 && i < count; i++) {
        float equity = equity_for_head(evaluations[i].chances, head) +
                       (noise > 0 ? noise * random_normal(random) : 0);
        if (equity > best_equity) {
            best = i;
            best_equity = equity;
        }
    }
    return best;
}

/* Raises `best` to a play's equities wherever they are higher, or sets it if it is the first. */
static void try_play(const GameStakes *stakes, const SidedBoard *at, const Play *play,
                     const Evaluation *evaluation, bool is_first, Value *best)
{
    Evaluation opponents = evaluation_flipped(evaluation);
    Node next = {.board = board_next(&at->board, play), .side = !at->side};
    for (int which = 0; which < stakes->valuation_count; which++) {
        const Valuation *valuation = &stakes->valuations[which];
        CubeStates states = taught_states(&valuation->stakes);
        CubefulValue cubeful;
        next.states = with_doubles(&valuation->stakes, next.side, states);
        value_at_stakes(valuation, &next, &opponents, &cubeful);
        apply_cube_action(&valuation->stakes, next.side, states, &cubeful);
        float *equities = best->equities[which];
        FOR_EACH_STATE (state, states)
            if (is_first || -cubeful.equity[state] > equities[state])
                equities[state] = -cubeful.equity[state];
    }
}

Value value_of_best_plays(const GameStakes *stakes, const SidedBoard *at, const Play *plays,
                          const Evaluation *evaluations, int count)
{
    Value best = {0};
    for (int head = 0; head < stakes->heads; head++)
        best.chances[head] =
            evaluations[best_evaluation(evaluations, count, head, 0, NULL)].chances[head];
    for (int i = 0; stakes->valuation_count > 0 && i < count; i++)
        try_play(stakes, at, &plays[i], &evaluations[i], i == 0, &best);
    return best;
}

/* After a take, the change is that of the doubled cube. After a pass there is none. */
static float change_after_cube_action(const Stakes *stakes, int side, CubeState state,
                                      const float *equities, const float *changes)
{
    if (!can_double(stakes, side, state) || level_of(state) == TOP_TAUGHT_LEVEL)
        return changes[state];
    CubeState doubled = after_double(side, state);
    float passed = stakes->payoffs[side][level_of(state)][WIN_SINGLE];
    if (equity_of_double(equities[doubled], passed, false) <= equities[state])
        return changes[state];
    return is_take(equities[doubled], passed) ? changes[doubled] : 0;
}

Value change_a_turn_before(const GameStakes *stakes, int side, const Value *value,
                           const Value *change)
{
    Value before = {0};
    for (Head head = 0; head < HEADS; head++)
        before.chances[head] = chances_flipped(change->chances[head_flipped(head)]);
    for (int which = 0; which < stakes->valuation_count; which++) {
        const Stakes *table = &stakes->valuations[which].stakes;
        FOR_EACH_STATE (state, taught_states(table))
            before.equities[which][state] = -change_after_cube_action(
                table, side, state, value->equities[which], change->equities[which]);
    }
    return before;
}
