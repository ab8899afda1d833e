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
            return 0;
        size = result - LOSE_SINGLE + SINGLE;
    }
    return size;
}

bool accepts_resignation(Searcher *searcher, const Position *position, int size)
{
    if (position->offer != OFFER_NONE)
        return true; /* it is at least a pass, which they may always choose */
    float playing_on = 0;
    if (is_rolled(position->dice)) {
        playing_on = rank_plays(searcher, position, &CAREFUL, NONE_NAMED)->plays[0].equity;
    } else {
        CubeDecision decision = judge_cube(searcher, position, &CAREFUL);
        playing_on = best_equity(&decision);
    }
    int counted = is_jacoby_in_force(position) ? SINGLE : size;
    return searcher_stakes(searcher)->payoffs[OWNER_OWN][0][LOSE_SINGLE + counted - SINGLE] <=
           playing_on + 1e-6F;
}
