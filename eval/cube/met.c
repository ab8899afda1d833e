#include "eval/cube/met.h"

bool met_covers(const Met *met, Score score, Error *error)
{
    int needed = score.length - (score.own < score.opp ? score.own : score.opp);
    return needed <= met->length ||
           bad_input(error, "a side needs %d points, and the match equity table goes up to %d",
                     needed, met->length);
}

float match_winning_chance(const Met *met, Score score, int seat)
{
    int own = score.length - score.own - 1;
    int opp = score.length - score.opp - 1;
    if (own < 0 || opp < 0)
        return own < 0 ? 1 : 0;
    if (is_match_point(score) && !score.crawford)
        return opp == 0 ? met->after_crawford[seat][own] : 1 - met->after_crawford[!seat][opp];
    return seat == 0 ? met->before_crawford[own][opp] : 1 - met->before_crawford[opp][own];
}
