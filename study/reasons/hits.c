/* A hit that only one of the two plays makes. */
#include "study/reasons/play.h"

static int opponents_on(const Board *board, int point)
{
    return board->opp.at[opposite(point)];
}

void look_at_hits(Inquiry *inquiry)
{
    PointSet best = inquiry->comparison->best.judged.play.hits;
    PointSet made = inquiry->comparison->made.judged.play.hits;

    /* The hit that is farthest from home costs the opponent most. */
    int missed = highest(best & ~made);
    int extra = highest(made & ~best);
    if (missed && extra) {
        suspect(inquiry, REASON(WHY_WRONG_HIT, extra, missed), opponents_on, missed);
    } else if (missed) {
        /* Another hit may be as good as this one, and yet some hit is needed. */
        ReasonKind kind = count_points(made) == 1 ? WHY_MISSED_SECOND_HIT : WHY_MISSED_HIT;
        suspect_point(inquiry, kind, opponents_on, missed);
        suspect_point(inquiry, kind, opponents_on_bar, missed);
    } else if (extra) {
        bool is_loose = contains(HOME & blots_of(&inquiry->made->own), extra);
        suspect_point(inquiry, is_loose ? WHY_LOOSE_HIT : WHY_NEEDLESS_HIT, opponents_on, extra);
    }
}
