#include "eval/cube/cube_action.h"

#include "base/common.h"
#include "eval/cube/cube_rule.h"

CubeDecision cube_decision(const Stakes *stakes, Chances chances, float no_double,
                           float double_take, int plies)
{
    /* Holding back a free double gains nothing, though a net's two estimates may say so. */
    bool is_free = is_double_free(stakes, OWNER_OWN, 0);
    bool may_double = can_double(stakes, OWNER_OWN, cube_state(0, stakes->owner));
    return (CubeDecision){
        .chances = chances,
        .no_double = is_free && may_double ? MIN(no_double, double_take) : no_double,
        .double_take = double_take,
        .double_pass = 1,
        .can_double = may_double,
        .can_beaver = stakes->beavers,
        .is_redouble = stakes->owner == OWNER_OWN,
        .is_free = is_free,
        .plies = plies,
    };
}

bool should_take(const CubeDecision *decision)
{
    return is_take(decision->double_take, decision->double_pass);
}

bool should_beaver(const CubeDecision *decision)
{
    return is_beaver(decision->double_take, decision->can_beaver);
}

ActionKind best_answer(const CubeDecision *decision)
{
    return should_beaver(decision) ? ACTION_BEAVER
           : should_take(decision) ? ACTION_TAKE
                                   : ACTION_PASS;
}

float equity_if_doubled(const CubeDecision *decision)
{
    return (float)equity_of_double(decision->double_take, decision->double_pass,
                                   decision->can_beaver);
}

float equity_of_answer(const CubeDecision *decision, ActionKind answer)
{
    return answer == ACTION_PASS ? decision->double_pass
                                 : decision->double_take * (answer == ACTION_BEAVER ? 2.0F : 1.0F);
}

/* When it makes no difference, cash a won game and make a free double. */
bool should_double(const CubeDecision *decision)
{
    const float rounding = 2e-6F;
    float gain = equity_if_doubled(decision) - decision->no_double;
    bool settles_ties = decision->is_free || !should_take(decision);
    return decision->can_double && (gain > 0 || (settles_ties && gain > -rounding));
}

bool is_too_good(const CubeDecision *decision)
{
    return !should_double(decision) && decision->no_double > decision->double_pass;
}

float best_equity(const CubeDecision *decision)
{
    return should_double(decision) ? equity_if_doubled(decision) : decision->no_double;
}

float doubling_loss(const CubeDecision *decision, bool doubles)
{
    float chosen = doubles ? equity_if_doubled(decision) : decision->no_double;
    return MAX(best_equity(decision) - chosen, 0);
}

float answer_loss(const CubeDecision *decision, float equity_after_answer)
{
    return equity_after_answer - equity_if_doubled(decision);
}

const char *cube_action_words(const CubeDecision *decision)
{
    enum { NO_DOUBLE, NO_DOUBLE_BEAVER, TAKE, PASS, BEAVER };
    static const char *const WORDS[][2] = {
        [NO_DOUBLE] = {"no double", "no redouble"},
        [NO_DOUBLE_BEAVER] = {"no double, beaver", "no redouble, beaver"},
        [TAKE] = {"double, take", "redouble, take"},
        [PASS] = {"double, pass", "redouble, pass"},
        [BEAVER] = {"double, beaver", "redouble, beaver"},
    };
    int action = should_beaver(decision) ? BEAVER : should_take(decision) ? TAKE : PASS;
    if (is_too_good(decision))
        return "too good";
    if (!should_double(decision))
        action = should_beaver(decision) ? NO_DOUBLE_BEAVER : NO_DOUBLE;
    return WORDS[action][decision->is_redouble];
}
