/* Bringing the checkers home and off. */
#include "study/reasons/play.h"

#include "eval/bearoff/effective_pips.h"

#include <math.h>

static int borne_off(const Board *board, int unused)
{
    (void)unused;
    return board->own.at[OFF];
}

static int pips_to_get_home(const Board *board, int unused)
{
    (void)unused;
    int total = 0;
    FOR_EACH_POINT (place, occupied(&board->own) & ~HOME)
        total += board->own.at[place] * (place - HOME_POINTS);
    return total;
}

static float to_a_tenth(float count)
{
    return roundf(10 * count) / 10;
}

/* Whether the play's gammon losses grow by more than its wins fall. */
static bool is_about_saving_gammon(Chances best, Chances made)
{
    double gammons = percent_of(made, PROB_LOSE_GAMMON) - percent_of(best, PROB_LOSE_GAMMON);
    return gammons > fabs(percent_of(best, PROB_WIN) - percent_of(made, PROB_WIN));
}

void look_at_race(const Comparison *comparison, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    int off_before = borne_off(&comparison->position.board, 0);
    if (borne_off(made, 0) < borne_off(best, 0))
        add_if_borne_out(comparison, reasons,
                         (Reason){WHY_FEWER_OFF,
                                  blame(comparison, borne_off, 0),
                                  {(float)(borne_off(made, 0) - off_before),
                                   (float)(borne_off(best, 0) - off_before)}});

    if (is_about_saving_gammon(comparison->best.judged.chances, comparison->made.judged.chances)) {
        bool is_running = best->opp.at[OFF] > 0 || all_home(&best->opp) || !has_contact(best);
        if (is_running && pips_to_get_home(made, 0) > pips_to_get_home(best, 0))
            add_if_borne_out(
                comparison, reasons,
                (Reason){WHY_SLOW_HOME,
                         blame(comparison, pips_to_get_home, 0),
                         {(float)pips_to_get_home(made, 0), (float)pips_to_get_home(best, 0)}});
    } else if (!has_contact(best) && !has_contact(made)) {
        /* In a race nothing else differs, so this needs no other evidence. */
        Reason reason = {
            WHY_WASTAGE,
            comparison->made.loss,
            {to_a_tenth(effective_pips(&made->own)), to_a_tenth(effective_pips(&best->own))}};
        if (reason.figures[0] > reason.figures[1])
            add_if_borne_out(comparison, reasons, reason);
    }
}
