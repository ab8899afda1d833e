/* Points, anchors and primes that only one of the two plays has. */
#include "study/reasons/play.h"

enum { SHORTEST_PRIME = 4, STRONG_BOARD = 3 };

/* How much a player cares for each point, beside the 5-point. */
static const float IMPORTANCE[POINTS + 1] = {
    [1] = 0.5F,  [2] = 0.7F,  [3] = 0.85F, [4] = 0.95F, [5] = 1,     [6] = 1,
    [7] = 0.9F,  [8] = 0.85F, [9] = 0.8F,  [10] = 0.7F, [11] = 0.7F, [12] = 0.6F,
    [13] = 0.7F, [14] = 0.6F, [15] = 0.6F, [16] = 0.7F, [17] = 0.7F, [18] = 0.95F,
    [19] = 1,    [20] = 1,    [21] = 1,    [22] = 0.9F, [23] = 0.8F, [24] = 0.8F};

static int holds(const Board *board, int point)
{
    return contains(made_points(&board->own), point);
}

/* Why it is wrong to lack this point, which the best play has. */
static Reason lack_of(const Inquiry *inquiry, int point)
{
    const Side *before = &inquiry->before->own;
    const Side *made = &inquiry->made->own;
    PointSet made_instead = made_points(made) & ~made_points(before) &
                            ~made_points(&inquiry->best->own) & below(MIDPOINT);
    bool was_held = before->at[point] > 1;
    if (contains(BACK_PLACES, point))
        return REASON(was_held ? WHY_BROKEN_ANCHOR : WHY_MISSED_ANCHOR, point);
    if (was_held)
        return REASON(point == MIDPOINT ? WHY_BROKEN_MIDPOINT : WHY_BROKEN_POINT, point);
    if (made_instead)
        return REASON(WHY_WRONG_POINT, highest(made_instead), point);
    bool is_slotted = before->at[point] == 1 && made->at[point] == 1;
    return REASON(is_slotted ? WHY_MISSED_COVER : WHY_MISSED_POINT, point);
}

/* Those that an opponent's checker has yet to pass, and the home board while one may yet be hit. */
static PointSet points_that_matter(const Inquiry *inquiry)
{
    const Board *best = inquiry->best;
    PointSet points = contested_points(best) | (rearmost(&best->own) >= MIDPOINT ? HOME : 0);

    /* To leave the 24-point is to split or to run, unless it is a refuge from a strong board. */
    if (holds(inquiry->before, POINTS) &&
        count_points(made_points(&best->opp) & HOME) < STRONG_BOARD)
        points &= ~only(POINTS);
    return has_contact(best) ? points : NO_POINTS;
}

static void look_at_lacking_points(Inquiry *inquiry)
{
    PointSet lacking = made_points(&inquiry->best->own) & ~made_points(&inquiry->made->own);
    FOR_EACH_POINT (point, lacking & points_that_matter(inquiry)) {
        Reason reason = lack_of(inquiry, point);
        reason.weight = IMPORTANCE[point];
        suspect(inquiry, reason, holds, point);

        /* Another point may be as good as this one, and yet some point is needed. */
        if (contains(BLOCKING_POINTS, point) && makes_new_point(inquiry->made, inquiry->best))
            suspect(inquiry, reason, blocking_points, 0);
    }
}

void look_at_points(Inquiry *inquiry)
{
    look_at_lacking_points(inquiry);

    int length = prime_length(inquiry->best, 0);
    if (length >= SHORTEST_PRIME && prime_length(inquiry->made, 0) < length) {
        bool was_there = prime_length(inquiry->before, 0) >= length;
        suspect(inquiry, REASON(was_there ? WHY_BROKEN_PRIME : WHY_MISSED_PRIME, length),
                prime_length, 0);
    }

    /* Coming home past the opponent, points are cleared from the rear. */
    int last = rearmost(&inquiry->before->own);
    if (last < OPPONENTS_BAR_POINT && holds(inquiry->before, last) &&
        !occupies(inquiry->best, last))
        suspect_point(inquiry, WHY_UNCLEARED_POINT, occupies, last);
}
