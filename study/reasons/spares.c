/* Where the checkers that hold no point stand, and what they can do next turn. */
#include "study/reasons/play.h"

enum { CLEARLY_FEWER_ROLLS = 6, CLEARLY_MORE_AWKWARD = 3, LOWEST_STACK = 5 };

static const PointSet WORTH_SLOTTING = (1U << 8) - (1U << 3);

static int checkers_at(const Board *board, int point)
{
    return board->own.at[point];
}

static int blots_among(const Board *board, int points)
{
    return count_points(blots_of(&board->own) & (PointSet)points);
}

static int point_makers(const Board *board, int unused)
{
    (void)unused;
    return throws_in(rolls_that(makes_new_point, board));
}

static int awkward_rolls(const Board *board, int unused)
{
    (void)unused;
    return THROWS - throws_in(rolls_that(leaves_no_blot, board));
}

static void look_at_blots(Inquiry *inquiry)
{
    const Board *best = inquiry->best;
    const Board *made = inquiry->made;
    if (blots_among(made, ALL_POINTS) >= blots_among(best, ALL_POINTS) + 2 &&
        replies_that(hits, made))
        suspect_count(inquiry, WHY_BLOTS, blots_among, ALL_POINTS);

    /* A blot at home that is safe for now matters once a checker is hit and must enter there. */
    PointSet at_home =
        blots_of(&made->own) & ~blots_of(&best->own) & HOME & ~contested_points(made);
    if (at_home && blots_among(made, HOME) > blots_among(best, HOME) &&
        rearmost(&made->own) >= MIDPOINT)
        suspect(inquiry, REASON(WHY_HOME_BLOT, highest(at_home)), blots_among, HOME);

    /* A play that is safe now may be half as likely again to leave a shot next turn. */
    if (leaves_no_blot(made, made) && has_contact(best)) {
        int usual = awkward_rolls(best, 0);
        if (awkward_rolls(made, 0) >= usual + MAX(usual / 2, CLEARLY_MORE_AWKWARD))
            suspect_count(inquiry, WHY_AWKWARD_ROLLS, awkward_rolls, 0);
    }
}

static void look_at_idle_checkers(Inquiry *inquiry)
{
    const Side *before = &inquiry->before->own;
    const Side *best = &inquiry->best->own;
    const Side *made = &inquiry->made->own;
    if (deep_checkers(inquiry->made, 0) > deep_checkers(inquiry->best, 0))
        FOR_EACH_POINT (point, DEEP_POINTS & ~inquiry->comparison->made.judged.play.hits)
            if (made->at[point] > MAX(before->at[point], best->at[point]))
                suspect_point(inquiry, WHY_BURIED_CHECKER, deep_checkers, point);

    /* A stack that is no taller than at the start of a game counts only if the play adds to it. */
    FOR_EACH_POINT (point, more_than(made, LOWEST_STACK - 1) & below(MIDPOINT))
        if (made->at[point] > MAX(best->at[point], MIN(before->at[point], LOWEST_STACK)))
            suspect(inquiry, REASON(WHY_STACK, made->at[point], point, best->at[point]),
                    checkers_at, point);
}

static void look_at_builders(Inquiry *inquiry)
{
    const Board *best = inquiry->best;
    const Board *made = inquiry->made;
    PointSet other_hits =
        inquiry->comparison->best.judged.play.hits ^ inquiry->comparison->made.judged.play.hits;
    PointSet slots = WORTH_SLOTTING & ~occupied(&inquiry->before->own) & ~other_hits;
    FOR_EACH_POINT (point, slots & blots_of(&best->own))
        suspect_point(inquiry, WHY_MISSED_SLOT, occupies, point);
    FOR_EACH_POINT (point, slots & blots_of(&made->own) & contested_points(made))
        suspect_point(inquiry, WHY_WRONG_SLOT, occupies, point);

    /* A play that has made one more point has fewer left to make, and one that hits loose has a
     * blot to cover. So only plays that are alike in both are compared. */
    if (!other_hits && !makes_new_point(best, made) && !makes_new_point(made, best) &&
        point_makers(best, 0) >= point_makers(made, 0) + CLEARLY_FEWER_ROLLS)
        suspect_count(inquiry, WHY_FEWER_BUILDERS, point_makers, 0);
}

void look_at_spares(Inquiry *inquiry)
{
    if (!has_contact(inquiry->made))
        return;
    look_at_blots(inquiry);
    if (has_contact(inquiry->best) && !all_home(&inquiry->best->own)) {
        look_at_idle_checkers(inquiry);
        look_at_builders(inquiry);
    }
}
