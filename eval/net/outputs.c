#include "eval/net/outputs.h"

/* For a rule that the net has no head for. Without triples, each is a gammon. */
static Chances under_other_rule(Chances chances, const Board *after, Triple triple)
{
    if (triple == TRIPLE_OFF)
        chances = with_triples_like(chances, (Chances){0});
    return chances_normalised(chances, possible_results(after, triple));
}

static Chances chances_under_anywhere(const Board *after, const float *outputs)
{
    return chances_softmax(outputs + first_logit(HEAD_ANYWHERE),
                           possible_results(after, TRIPLE_ANYWHERE));
}

static void read_first_head(const Model *model, Triple triple, const Board *after,
                            const float *outputs, Evaluation *evaluation)
{
    Chances *chances = &evaluation->chances[HEAD_MONEY];
    Triple known = model->notes.rules.triple;
    if (triple == TRIPLE_ANYWHERE && knows_score(model)) {
        *chances = chances_under_anywhere(after, outputs);
        return;
    }
    *chances = chances_softmax(outputs, possible_results(after, known));
    if (triple != known)
        *chances = under_other_rule(*chances, after, triple);
}

static void read_every_head(Triple triple, const Board *after, const float *outputs,
                            Evaluation *evaluation)
{
    ResultSet possible = possible_results(after, TRIPLE_STANDARD);
    _Static_assert(BLENDED_HEADS == 1 + SOFTMAX_LANES, "the corners' logits fill the lanes");
    evaluation->chances[HEAD_MONEY] = chances_softmax(outputs, possible);
    softmax_in_lanes(outputs + first_logit(HEAD_MONEY + 1), possible,
                     &evaluation->chances[HEAD_MONEY + 1]);
    evaluation->chances[HEAD_ANYWHERE] = chances_under_anywhere(after, outputs);
    apply_triple_rule(evaluation, triple);
    memcpy(evaluation->traits, outputs + FIRST_TRAIT, sizeof evaluation->traits);
    evaluation->has_traits = true;
}

void read_outputs(const Model *model, Conditions conditions, const Board *after,
                  const float *outputs, Evaluation *evaluation)
{
    evaluation->corrections = (MoneyEquities){0};
    if (conditions.score_matters && knows_score(model))
        read_every_head(conditions.triple, after, outputs, evaluation);
    else
        read_first_head(model, conditions.triple, after, outputs, evaluation);
    if (conditions.score_matters && !knows_score(model))
        *evaluation = evaluation_of_chances(evaluation->chances[HEAD_MONEY]);

    float scale = correction_scale(evaluation->chances[HEAD_MONEY]);
    for (int cube = 0; model->main.shape.outputs > RESULTS && cube < MONEY_CUBES; cube++)
        evaluation->corrections.with[cube] = scale * outputs[FIRST_CORRECTION + cube];
}
