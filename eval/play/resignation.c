#include "eval/play/resignation.h"

static const SearchLimits CAREFUL = {.plies = 2};

int certain_loss(Searcher *searcher, const Position *position)
{
    if (has_contact(&position->board))
        return 0;
    Chances chances = judge_cube(searcher, position, &CAREFUL).chances;
    int size = 0;
    for (int result = 0; result < RESULTS; result++) {
        if (chances.chance[result] == 0)
            continue;
        if (result < LOSE_SINGLE || size != 0)
            return 0; /* it can still win, or lose by more than one size */
        size = result - LOSE_SINGLE + SINGLE;
    }
    return size;
}

bool accepts_resignation(Searcher *searcher, const Position *position, int size)
{
    if (position->offer != OFFER_NONE)
        return true; /* resigning gives up at least as much as passing the double would */
    float playing_on = 0;
    if (is_rolled(position->dice)) {
        playing_on = rank_plays(searcher, position, &CAREFUL, NONE_NAMED)->plays[0].equity;
    } else {
        CubeDecision decision = judge_cube(searcher, position, &CAREFUL);
        playing_on = best_equity(&decision);
    }
    const float ROUNDING = 1e-6F;
    int counted = is_jacoby_in_force(position) ? SINGLE : size;
    return searcher_stakes(searcher)->payoffs[OWNER_OWN][0][LOSE_SINGLE + counted - SINGLE] <=
           playing_on + ROUNDING;
}
