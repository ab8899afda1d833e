#include "train/games/targets.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/stakes_inputs.h"

#include <math.h>

/* How often a state is sampled, by its level. A cube on 1 is nearly always centred. */
static const float CENTRED_WEIGHT = 3, OWNED_WEIGHTS[TOP_TAUGHT_LEVEL + 1] = {0.3F, 1.5F, 0.5F};

/* Chances with errors added may be negative, or impossible. This returns them made proper. */
static Evaluation proper_evaluation(const Chances chances[HEADS], int heads, const Example *example)
{
    Evaluation played = {0};
    for (int head = 0; head < heads; head++)
        played.chances[head] = chances_normalised(chances_flipped(chances[head_flipped(head)]),
                                                  example->possible[head]);
    return evaluation_flipped(&played);
}

/* A correction is measured from the formula at the value's own chances, and not at the net's, so
 * most of the noise of the two cancels. */
static MoneyEquities money_corrections(const GameStakes *stakes, const SidedBoard *at,
                                       const Value *value, const Evaluation *uncorrected)
{
    MoneyEquities corrections = {0};
    for (int which = AT_MONEY; which <= AT_JACOBY; which++) {
        Node node = {at->board, at->side, states_up_to(0)};
        CubefulValue formula;
        value_at_stakes(&stakes->valuations[which], &node, uncorrected, &formula);
        FOR_EACH_STATE (state, node.states) {
            float correction = value->equities[which][state] - formula.equity[state];
            if (which == AT_MONEY)
                corrections.with[owner_seen_by(at->side, state)] = correction;
            else if (owner_of(state) == OWNER_CENTRE)
                corrections.with[UNDER_JACOBY] = correction;
        }
    }
    return corrections;
}

/* Returns -1 if the stakes net is asked about none. */
static CubeState draw_state(const Stakes *stakes, int side, Random *random)
{
    CubeState drawn = -1;
    float total = 0;
    FOR_EACH_STATE (state, is_unlimited(stakes) ? states_up_to(0) : taught_states(stakes)) {
        if (!is_learned_state(stakes, side, state))
            continue;
        float weight =
            owner_of(state) == OWNER_CENTRE ? CENTRED_WEIGHT : OWNED_WEIGHTS[level_of(state)];
        total += weight;
        if (random_uniform(random) * total < weight)
            drawn = state;
    }
    return drawn;
}

/* The stakes net's target is the error left after the formula and the money corrections. */
static void sample_cube(Actor *actor, const SidedBoard *at, const Value *value, Example *example)
{
    const Valuation *valuation = &actor->stakes.student_valuation;
    const Stakes *stakes = &valuation->stakes;
    Evaluation evaluation = proper_evaluation(value->chances, HEADS, example);
    evaluation.corrections = money_corrections(&actor->stakes, at, value, &evaluation);

    for (CubeSample *sample = example->cube_samples; sample < example->cube_samples + CUBE_SAMPLES;
         sample++) {
        *sample = (CubeSample){0};
        CubeState state = draw_state(stakes, at->side, &actor->random);
        if (state < 0 || is_bearoff(&at->board)) /* the tables give no traits */
            continue;
        float inputs[STAKES_INPUTS];
        describe_stakes(stakes, at->side, state, inputs);
        for (int i = 0; i < STAKES_INPUTS; i++)
            sample->stakes[i] = (int8_t)lrintf(inputs[i] * INT8_MAX);

        CubefulValue known;
        value_at_stakes(valuation, &(Node){at->board, at->side, 1U << state}, &evaluation, &known);
        sample->scale = trait_scale(win_chance(known.chances));
        sample->correction = (value->equities[AT_SCORE][state] - known.equity[state]) /
                             swing_of(stakes->payoffs[at->side][level_of(state)]);
    }
}

/* target[head] = near[money] + (far[head] − far[money]) */
static void combine_returns(const Returns *returns, int heads, Chances chances[HEADS])
{
    Chances noise = returns->far.chances[HEAD_MONEY];
    chances_add(&noise, -1, returns->near.chances[HEAD_MONEY]);
    chances[HEAD_MONEY] = returns->near.chances[HEAD_MONEY];
    for (int head = HEAD_MONEY + 1; head < heads; head++) {
        chances[head] = returns->far.chances[head];
        chances_add(&chances[head], -1,
                    head == HEAD_ANYWHERE
                        ? with_triples_like(noise, chances_normalised(chances[head], ALL_RESULTS))
                        : noise);
    }
}

void set_targets(Actor *actor, const SidedBoard *at, const Returns *returns, Example *example)
{
    const GameStakes *stakes = &actor->stakes;
    const Model *student = actor->options.student;
    Board after = board_flipped(&at->board);
    encode_board(&student->encoding, &after, &example->inputs);
    compute_features(&after, &example->features);
    memset(example->possible, (int)possible_results(&after, student->notes.rules.triple), HEADS);
    if (stakes->heads > HEAD_ANYWHERE)
        example->possible[HEAD_ANYWHERE] = (uint8_t)possible_results(&after, TRIPLE_ANYWHERE);

    Chances chances[HEADS];
    combine_returns(returns, stakes->heads, chances);
    Evaluation target = proper_evaluation(chances, stakes->heads, example);
    if (stakes->valuation_count > AT_JACOBY)
        target.corrections = money_corrections(stakes, at, &returns->near, &target);
    if (stakes->valuation_count > AT_SCORE)
        sample_cube(actor, at, &returns->far, example);

    target = evaluation_flipped(&target);
    example->corrections = target.corrections;
    memcpy(example->chances, target.chances, sizeof example->chances);
}
