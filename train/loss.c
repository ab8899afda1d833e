#include "train/loss.h"

#include "base/common.h"

#include <math.h>

static const float EQUITY_WEIGHT = 4, CUBE_WEIGHT = 2;
static const float LARGEST_LOGIT = 10, EXCESS_WEIGHT = 1e-3F; /* keeps them inside 16 bits */
static const float PART_WEIGHT = 0.3F;
static const float SMALL_GAP = 0.05F; /* errors beyond this count linearly */
static const float HOPELESS_GAP = -0.25F;

float value_loss(const Example *example, float outputs[RESULTS])
{
    Chances chances = chances_softmax(outputs, example->possible);
    float equity = money_equity(chances);
    float error = equity - money_equity(example->target.chances);
    float loss = EQUITY_WEIGHT * error * error / 2;
    for (int result = 0; result < RESULTS; result++) {
        float chance = chances.chance[result];
        float target = example->target.chances.chance[result];
        if (target > 0)
            loss += target * logf(target / chance);
        float excess = outputs[result] - CLAMP(outputs[result], -LARGEST_LOGIT, LARGEST_LOGIT);
        loss += EXCESS_WEIGHT * excess * excess / 2;
        outputs[result] = chance - target + EXCESS_WEIGHT * excess +
                          EQUITY_WEIGHT * error * chance * (RESULT_POINTS[result] - equity);
    }
    return loss;
}

float sibling_loss(const Example *const pair[2], const float *const outputs[2], float weight,
                   float slopes[2][RESULTS])
{
    Chances chances[2];
    float errors[2];
    for (int i = 0; i < 2; i++) {
        chances[i] = chances_softmax(outputs[i], pair[i]->possible);
        errors[i] = money_equity(chances[i]) - money_equity(pair[i]->target.chances);
    }
    for (int i = 0; i < 2; i++)
        for (int result = 0; result < RESULTS; result++)
            slopes[i][result] = weight * (errors[i] - errors[1 - i]) * chances[i].chance[result] *
                                (RESULT_POINTS[result] - money_equity(chances[i]));
    return weight * (errors[0] - errors[1]) * (errors[0] - errors[1]) / 2;
}

float cube_loss(const Example *example, float outputs[MONEY_CUBES])
{
    float scale = correction_scale(example->target.chances);
    float loss = 0;
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        float error = scale * outputs[cube] - example->target.corrections.with[cube];
        loss += CUBE_WEIGHT * error * error / 2;
        outputs[cube] = CUBE_WEIGHT * error * scale;
    }
    return loss;
}

static float huber(float error, float *slope)
{
    *slope = CLAMP(error, -SMALL_GAP, SMALL_GAP);
    return *slope * (error - *slope / 2);
}

float ranking_loss(const Example *example, float best[EQUITY_PARTS], float rival[EQUITY_PARTS])
{
    static const float SIGNS[EQUITY_PARTS] = {1, 1, -1};
    const float *targets = example->rival_minus_best;
    float gap = 0;
    float target_gap = 0;
    for (int part = 0; part < EQUITY_PARTS; part++) {
        gap += SIGNS[part] * (rival[part] - best[part]);
        target_gap += SIGNS[part] * targets[part];
    }
    /* How bad a hopeless play is does not matter. */
    bool is_settled = gap < HOPELESS_GAP && target_gap < HOPELESS_GAP;
    float weight = is_settled ? 0 : 1 / (1 + 5 * fabsf(target_gap));

    float slope = 0;
    float loss = huber(gap - target_gap, &slope);
    for (int part = 0; part < EQUITY_PARTS; part++) {
        float part_slope = 0;
        loss += PART_WEIGHT * huber(rival[part] - best[part] - targets[part], &part_slope);
        rival[part] = weight * (SIGNS[part] * slope + PART_WEIGHT * part_slope);
        best[part] = -rival[part];
    }
    return weight * loss;
}
