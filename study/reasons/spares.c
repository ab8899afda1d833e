/* Where the checkers that hold no point stand, and what they can do next turn. */
#include "study/reasons/play.h"

enum { CLEARLY_FEWER_ROLLS = 4, CLEARLY_MORE_AWKWARD = 2, LOWEST_STACK = 5 };

static const PointSet DEEP_POINTS = 1U << 1 | 1U << 2;
static const PointSet WORTH_SLOTTING = (1U << 8) - (1U << 3);

static int checkers_at(const Board *board, int point)
{
    return board->own.at[point];
}

static int deep_checkers(const Board *board, int unused)
{
    (void)unused;
    return checkers_on(&board->own, DEEP_POINTS);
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

/* For a reason whose figures are the two plays' counts. */
static void add_counts(const Comparison *comparison, Reasons *reasons, ReasonKind kind,
                       Measure *measure, int point)
{
    add_if_borne_out(comparison, reasons,
                     (Reason){kind,
                              blame(comparison, measure, point),
                              {(float)measure(&comparison->made.board, point),
                               (float)measure(&comparison->best.board, point)}});
}

static void look_at_blots(const Comparison *comparison, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    if (blots_among(made, ALL_POINTS) >= blots_among(best, ALL_POINTS) + 2 &&
        replies_that(hits, made))
        add_counts(comparison, reasons, WHY_BLOTS, blots_among, ALL_POINTS);

    /* A blot at home that is safe for now matters once a checker is hit and must enter there. */
    PointSet at_home =
        blots_of(&made->own) & ~blots_of(&best->own) & HOME & ~contested_points(made);
    if (at_home && blots_among(made, HOME) > blots_among(best, HOME) &&
        rearmost(&made->own) >= MIDPOINT)
        add_if_borne_out(comparison, reasons,
                         (Reason){WHY_HOME_BLOT,
                                  blame(comparison, blots_among, HOME),
                                  {(float)highest(at_home)}});

    if (leaves_no_blot(made, made) && has_contact(best) &&
        awkward_rolls(made, 0) >= awkward_rolls(best, 0) + CLEARLY_MORE_AWKWARD)
        add_counts(comparison, reasons, WHY_AWKWARD_ROLLS, awkward_rolls, 0);
}

/* These matter only while there are points to make. */
static void look_at_development(const Comparison *comparison, Reasons *reasons)
{
    const Side *before = &comparison->position.board.own;
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    if (deep_checkers(made, 0) > deep_checkers(best, 0))
        FOR_EACH_POINT (point, DEEP_POINTS & ~comparison->made.judged.play.hits)
            if (made->own.at[point] > MAX(before->at[point], best->own.at[point]))
                add_about_point(comparison, reasons, WHY_BURIED_CHECKER, deep_checkers, point);

    /* A play that has made one more point has fewer left to make, so only equals are compared. */
    if (!makes_new_point(best, made) && !makes_new_point(made, best) &&
        point_makers(best, 0) >= point_makers(made, 0) + CLEARLY_FEWER_ROLLS)
        add_counts(comparison, reasons, WHY_FEWER_BUILDERS, point_makers, 0);

    FOR_EACH_POINT (point, WORTH_SLOTTING & blots_of(&best->own) & ~occupied(before) &
                               ~occupied(&made->own) & ~comparison->best.judged.play.hits)
        add_about_point(comparison, reasons, WHY_MISSED_SLOT, occupies, point);

    FOR_EACH_POINT (point, more_than(&made->own, LOWEST_STACK - 1) & below(MIDPOINT))
        if (made->own.at[point] > MAX(best->own.at[point], before->at[point]) ||
            made->own.at[point] > MAX(best->own.at[point], LOWEST_STACK))
            add_if_borne_out(comparison, reasons,
                             (Reason){WHY_STACK,
                                      blame(comparison, checkers_at, point),
                                      {made->own.at[point], (float)point, best->own.at[point]}});
}

void look_at_spares(const Comparison *comparison, Reasons *reasons)
{
    if (!has_contact(&comparison->made.board))
        return;
    look_at_blots(comparison, reasons);
    if (has_contact(&comparison->best.board) && !all_home(&comparison->best.board.own))
        look_at_development(comparison, reasons);
}
