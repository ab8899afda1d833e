#include "apps/bench/fit_search/fitting.h"

#include "base/common.h"

enum { SYMPTOMS = sizeof(Symptoms) / sizeof(float), ROUNDS = 300 };

/* Added to every spread, so that the cases in which nothing can change do not rule the fit. */
static const double NEGLIGIBLE = 3e-4;

/* Each case's spread is taken to be exponentially distributed about the predicted one. Then the
 * likelihood rises with every round of
 *
 *     weight ×= √(Σ symptom × seen / predicted²  /  Σ symptom / predicted)
 */
ErrorModel fit_error_model(const Buffer *cases, ErrorModel before)
{
    const Case *first = (const Case *)cases->data;
    int count = (int)(cases->size / sizeof(Case));
    float weights[SYMPTOMS];
    memcpy(weights, &before, sizeof weights);
    for (int round = 0; round < ROUNDS; round++) {
        ErrorModel model;
        memcpy(&model, weights, sizeof model);
        double seen[SYMPTOMS] = {0};
        double expected[SYMPTOMS] = {0};
        for (int i = 0; i < count; i++) {
            float symptoms[SYMPTOMS];
            memcpy(symptoms, &first[i].symptoms, sizeof symptoms);
            double predicted = predicted_spread(&model, first[i].symptoms) + NEGLIGIBLE;
            for (int s = 0; s < SYMPTOMS; s++) {
                seen[s] += symptoms[s] * (first[i].spread + NEGLIGIBLE) / (predicted * predicted);
                expected[s] += symptoms[s] / predicted;
            }
        }
        for (int s = 0; s < SYMPTOMS; s++) /* a weight of 0 could never grow again */
            if (expected[s] > 0)
                weights[s] = MAX(weights[s] * (float)sqrt(seen[s] / expected[s]), LEAST_SPREAD);
    }
    memcpy(&before, weights, sizeof before);
    return before;
}
