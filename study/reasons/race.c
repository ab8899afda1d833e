/* Bringing the checkers home and off. */
#include "study/reasons/play.h"

#include "eval/bearoff/effective_pips.h"

#include <math.h>

static int pips_to_get_home(const Board *board, int unused)
{
    (void)unused;
    int total = 0;
    FOR_EACH_POINT (place, occupied(&board->own) & ~HOME)
        total += board->own.at[place] * (place - HOME_POINTS);
    return total;
}

/* Whether the play's gammon losses grow by more than its wins change. */
static bool is_about_saving_gammon(const Comparison *comparison)
{
    Chances best = comparison->best.judged.chances;
    Chances made = comparison->made.judged.chances;
    double gammons = percent_of(made, PROB_LOSE_GAMMON) - percent_of(best, PROB_LOSE_GAMMON);
    return gammons > fabs(percent_of(best, PROB_WIN) - percent_of(made, PROB_WIN));
}

void look_at_race(Inquiry *inquiry)
{
    const Board *best = inquiry->best;
    const Board *made = inquiry->made;
    int off = borne_off(inquiry->before, 0);
    if (borne_off(made, 0) < borne_off(best, 0))
        suspect(inquiry, REASON(WHY_FEWER_OFF, borne_off(made, 0) - off, borne_off(best, 0) - off),
                borne_off, 0);

    if (is_about_saving_gammon(inquiry->comparison)) {
        bool is_time_short = all_home(&best->opp) || !has_contact(best);
        if (is_time_short && pips_to_get_home(made, 0) > pips_to_get_home(best, 0))
            suspect_count(inquiry, WHY_SLOW_HOME, pips_to_get_home, 0);
    } else if (!has_contact(best) && !has_contact(made)) {
        /* In a race nothing else differs, so this needs no other evidence. */
        Reason reason = REASON(WHY_WASTAGE, tenths(effective_pips(&made->own)),
                               tenths(effective_pips(&best->own)));
        if (reason.figures[0] > reason.figures[1])
            charge(inquiry, reason, inquiry->comparison->made.loss);
    }
}
