/* A hit that only one of the two plays makes. */
#include "study/reasons/play.h"

static int opponents_on(const Board *board, int point)
{
    return board->opp.at[opposite(point)];
}

void look_at_hits(const Comparison *comparison, Reasons *reasons)
{
    PointSet best = comparison->best.judged.play.hits;
    PointSet made = comparison->made.judged.play.hits;

    /* The hit that is farthest from home costs the opponent most. */
    int missed = highest(best & ~made);
    int extra = highest(made & ~best);
    if (missed && extra)
        add_if_borne_out(comparison, reasons,
                         (Reason){WHY_WRONG_HIT,
                                  blame(comparison, opponents_on, missed),
                                  {(float)extra, (float)missed}});
    else if (missed)
        add_about_point(comparison, reasons,
                        count_points(made) == 1 ? WHY_MISSED_SECOND_HIT : WHY_MISSED_HIT,
                        opponents_on, missed);
    else if (extra)
        add_about_point(comparison, reasons,
                        contains(HOME & blots_of(&comparison->made.board.own), extra)
                            ? WHY_LOOSE_HIT
                            : WHY_NEEDLESS_HIT,
                        opponents_on, extra);
}
