#include "eval/net/outputs.h"

#include <assert.h>

/* For a rule that the net has no head for. Without triples, each is a gammon. */
static Chances under_other_rule(Chances chances, const Board *after, Triple triple)
{
    if (triple == TRIPLE_OFF)
        chances = with_triples_like(chances, (Chances){0});
    return chances_normalised(chances, possible_results(after, triple));
}

static void read_first_head(const Model *model, Triple triple, const Board *after, Rows outputs,
                            int count, Evaluation *evaluations)
{
    Head head = triple == TRIPLE_ANYWHERE && knows_score(model) ? HEAD_ANYWHERE : HEAD_MONEY;
    Triple known = head == HEAD_ANYWHERE ? TRIPLE_ANYWHERE : model->notes.rules.triple;
    Softmax softmaxes[MAX_SIBLINGS];
    for (int i = 0; i < count; i++)
        softmaxes[i] = (Softmax){.logits = float_row(outputs, i) + first_logit(head),
                                 .possible = possible_results(&after[i], known),
                                 .chances = &evaluations[i].chances[HEAD_MONEY]};
    run_softmaxes(softmaxes, count);
    for (int i = 0; triple != known && i < count; i++)
        *softmaxes[i].chances = under_other_rule(*softmaxes[i].chances, &after[i], triple);
}

static void read_every_head(Conditions conditions, const Board *after, Rows outputs, int count,
                            Evaluation *evaluations)
{
    bool wants_anywhere = conditions.triple == TRIPLE_ANYWHERE || conditions.every_rule_matters;
    Softmax softmaxes[MAX_SIBLINGS * HEADS];
    Softmax *next = softmaxes;
    for (int i = 0; i < count; i++) {
        const float *row = float_row(outputs, i);
        Chances *chances = evaluations[i].chances;
        ResultSet possible = possible_results(&after[i], TRIPLE_STANDARD);
        for (Head head = 0; head < BLENDED_HEADS; head++)
            *next++ = (Softmax){row + first_logit(head), possible, &chances[head]};
        chances[HEAD_ANYWHERE] = (Chances){0};
        if (wants_anywhere)
            *next++ =
                (Softmax){row + first_logit(HEAD_ANYWHERE),
                          possible_results(&after[i], TRIPLE_ANYWHERE), &chances[HEAD_ANYWHERE]};
        memcpy(evaluations[i].traits, row + FIRST_TRAIT, sizeof evaluations[i].traits);
        evaluations[i].has_traits = true;
    }
    run_softmaxes(softmaxes, (int)(next - softmaxes));
    for (int i = 0; i < count; i++)
        apply_triple_rule(&evaluations[i], conditions.triple);
}

static MoneyEquities read_corrections(const Model *model, const float *outputs, Chances chances)
{
    MoneyEquities corrections = {0};
    float scale = correction_scale(chances);
    for (int cube = 0; model->main.shape.outputs > RESULTS && cube < MONEY_CUBES; cube++)
        corrections.with[cube] = scale * outputs[FIRST_CORRECTION + cube];
    return corrections;
}

void read_outputs(const Model *model, Conditions conditions, const Board *after, Rows outputs,
                  int count, Evaluation *evaluations)
{
    assert(count <= MAX_SIBLINGS);
    if (conditions.score_matters && knows_score(model))
        read_every_head(conditions, after, outputs, count, evaluations);
    else
        read_first_head(model, conditions.triple, after, outputs, count, evaluations);

    for (int i = 0; i < count; i++) {
        Chances chances = evaluations[i].chances[HEAD_MONEY];
        if (conditions.score_matters && !knows_score(model))
            evaluations[i] = evaluation_of_chances(chances);
        evaluations[i].corrections = read_corrections(model, float_row(outputs, i), chances);
    }
}
