#include "train/loss.h"

#include "base/common.h"
#include "eval/cube/valuation.h"

#include <math.h>

static const float EQUITY_WEIGHT = 4, CUBE_WEIGHT = 2;
/* They sum to 1, so that the cost of activations weighs the same as for a net with one head. */
static const float HEAD_WEIGHTS[HEADS] = {
    [HEAD_MONEY] = 0.4F,       [HEAD_DOUBLE_MATCH_POINT] = 0.2F, [HEAD_GAMMON_GO] = 0.1F,
    [HEAD_GAMMON_SAVE] = 0.1F, [HEAD_GAMMONS_DECIDE] = 0.05F,    [HEAD_ANYWHERE] = 0.15F,
};
static const float LARGEST_OUTPUT = 10, EXCESS_WEIGHT = 1e-3F; /* keeps them inside 16 bits */
static const float LARGE_CUBE_ERROR = 0.2F; /* lopsided scores magnify a few errors hugely */

/* For the pruning net. */
static const float PART_WEIGHT = 0.3F;     /* of each part, beside their sum */
static const float SMALL_GAP = 0.05F;      /* errors beyond this count linearly */
static const float HOPELESS_GAP = -0.25F;  /* how much worse such a play is does not matter */
static const float WEIGHT_FALL_BY_GAP = 5; /* weight = 1 / (1 + this × |gap|) */

static float head_weight(Head head, int heads)
{
    return heads == 1 ? 1 : HEAD_WEIGHTS[head];
}

static float excess_of(float output)
{
    return output - CLAMP(output, -LARGEST_OUTPUT, LARGEST_OUTPUT);
}

/* Half the squared error up to `limit`, and growing in a straight line past it. */
static float huber(float error, float limit, float *slope)
{
    *slope = CLAMP(error, -limit, limit);
    return *slope * (error - *slope / 2);
}

/* A head's chances and equity for one example. The equity's derivative by logit r is
 * chance[r] × (payoff[r] − equity). */
typedef struct {
    Chances chances;
    float equity, error;
} Guess;

static Guess guess_of(const Example *example, Head head, const float *outputs)
{
    Guess guess = {.chances =
                       chances_softmax(outputs + first_logit(head), example->possible[head])};
    guess.equity = expected_payoff(guess.chances, HEAD_PAYOFFS[head]);
    guess.error = guess.equity - expected_payoff(example->chances[head], HEAD_PAYOFFS[head]);
    return guess;
}

float value_loss(const Example *example, int heads, const float *outputs, float *slopes)
{
    float total = 0;
    for (int head = 0; head < heads; head++) {
        Guess guess = guess_of(example, head, outputs);
        float loss = EQUITY_WEIGHT * guess.error * guess.error / 2;
        for (int result = 0, output = first_logit(head); result < RESULTS; result++, output++) {
            float chance = guess.chances.chance[result];
            float target = example->chances[head].chance[result];
            float excess = excess_of(outputs[output]);
            if (target > 0)
                loss += target * logf(target / chance);
            loss += EXCESS_WEIGHT * excess * excess / 2;
            float slope =
                chance - target + EXCESS_WEIGHT * excess +
                EQUITY_WEIGHT * guess.error * chance * (HEAD_PAYOFFS[head][result] - guess.equity);
            slopes[output] += head_weight(head, heads) * slope;
        }
        total += head_weight(head, heads) * loss;
    }
    return total;
}

float sibling_loss(const Example *const pair[2], int heads, const float *const outputs[2],
                   float weight, float slopes[2][ALL_OUTPUTS])
{
    float total = 0;
    for (int head = 0; head < heads; head++) {
        Guess guesses[2] = {guess_of(pair[0], head, outputs[0]),
                            guess_of(pair[1], head, outputs[1])};
        float share = weight * head_weight(head, heads);
        for (int i = 0; i < 2; i++)
            for (int result = 0; result < RESULTS; result++)
                slopes[i][first_logit(head) + result] +=
                    share * (guesses[i].error - guesses[1 - i].error) *
                    guesses[i].chances.chance[result] *
                    (HEAD_PAYOFFS[head][result] - guesses[i].equity);
        float error = guesses[0].error - guesses[1].error;
        total += share * error * error / 2;
    }
    return total;
}

float cube_loss(const Example *example, const float *outputs, float *slopes)
{
    float scale = correction_scale(example->chances[HEAD_MONEY]);
    float loss = 0;
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        float error = scale * outputs[FIRST_CORRECTION + cube] - example->corrections.with[cube];
        loss += CUBE_WEIGHT * error * error / 2;
        slopes[FIRST_CORRECTION + cube] += CUBE_WEIGHT * error * scale;
    }
    return loss;
}

float score_cube_loss(const CubeSample *sample, const float *outputs, float *slopes,
                      float reading[STAKES_OUTPUTS])
{
    const float *traits = outputs + FIRST_TRAIT;
    TraitReading used;
    TraitReading by_reading;
    memcpy(&used, reading, sizeof used);
    float slope = 0;
    float error = sample->scale * read_traits(&used, traits) - sample->correction;
    float loss = CUBE_WEIGHT * huber(error, LARGE_CUBE_ERROR, &slope);
    slope *= CUBE_WEIGHT * sample->scale;
    for (int i = 0; i < TRAITS; i++) {
        float sum = traits[i] + used.offsets[i];
        float excess = excess_of(traits[i]);
        by_reading.weights[i] = slope * MAX(sum, 0);
        by_reading.offsets[i] = sum > 0 ? slope * used.weights[i] : 0;
        slopes[FIRST_TRAIT + i] += by_reading.offsets[i] + EXCESS_WEIGHT * excess;
        loss += EXCESS_WEIGHT * excess * excess / 2;
    }
    memcpy(reading, &by_reading, sizeof by_reading);
    return loss;
}

float ranking_loss(const Example *example, float best[EQUITY_PARTS], float rival[EQUITY_PARTS])
{
    static const float SIGNS[EQUITY_PARTS] = {
        [PART_WINS] = 1, [PART_GAMMONS_WON] = 1, [PART_GAMMONS_LOST] = -1};
    const float *targets = example->rival_minus_best;
    float gap = 0;
    float target_gap = 0;
    for (int part = 0; part < EQUITY_PARTS; part++) {
        gap += SIGNS[part] * (rival[part] - best[part]);
        target_gap += SIGNS[part] * targets[part];
    }
    bool is_hopeless = gap < HOPELESS_GAP && target_gap < HOPELESS_GAP;
    float weight = is_hopeless ? 0 : 1 / (1 + WEIGHT_FALL_BY_GAP * fabsf(target_gap));

    float slope = 0;
    float loss = huber(gap - target_gap, SMALL_GAP, &slope);
    for (int part = 0; part < EQUITY_PARTS; part++) {
        float part_slope = 0;
        float error = rival[part] - best[part] - targets[part];
        loss += PART_WEIGHT * huber(error, SMALL_GAP, &part_slope);
        rival[part] = weight * (SIGNS[part] * slope + PART_WEIGHT * part_slope);
        best[part] = -rival[part];
    }
    return weight * loss;
}
