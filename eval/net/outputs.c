#include "eval/net/outputs.h"

static Chances chances_of_logits(const Model *model, Triple triple, const Board *after,
                                 const float *logits)
{
    Triple known = model->notes.rules.triple;
    Chances chances = chances_softmax(logits, possible_results(after, known));
    if (triple == known)
        return chances;
    for (int result = WIN_BACKGAMMON; triple == TRIPLE_OFF && result < RESULTS;
         result += WIN_SIZES) {
        chances.chance[result - 1] += chances.chance[result];
        chances.chance[result] = 0;
    }
    return chances_normalised(chances, possible_results(after, triple));
}

Evaluation evaluation_of(const Model *model, Triple triple, const Board *after,
                         const float *outputs)
{
    Evaluation evaluation = {chances_of_logits(model, triple, after, outputs)};
    if (model->main.shape.outputs == RESULTS)
        return evaluation;
    float scale = correction_scale(evaluation.chances);
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        evaluation.corrections.with[cube] = scale * outputs[RESULTS + cube];
    return evaluation;
}
