/* Points, anchors and primes that only one of the two plays has. */
#include "study/reasons/play.h"

enum { SHORTEST_PRIME = 4 };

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
static Reason lack_of(const Comparison *comparison, int point)
{
    const Side *before = &comparison->position.board.own;
    const Side *made = &comparison->made.board.own;
    PointSet made_instead = made_points(made) & ~made_points(before) &
                            ~made_points(&comparison->best.board.own) & below(MIDPOINT);
    bool was_held = before->at[point] > 1;
    if (contains(BACK_PLACES, point))
        return (Reason){was_held ? WHY_BROKEN_ANCHOR : WHY_MISSED_ANCHOR, 0, {(float)point}};
    if (was_held)
        return (Reason){
            point == MIDPOINT ? WHY_BROKEN_MIDPOINT : WHY_BROKEN_POINT, 0, {(float)point}};
    if (made_instead)
        return (Reason){WHY_WRONG_POINT, 0, {(float)highest(made_instead), (float)point}};
    bool is_slotted = before->at[point] == 1 && made->at[point] == 1;
    return (Reason){is_slotted ? WHY_MISSED_COVER : WHY_MISSED_POINT, 0, {(float)point}};
}

/* The points that matter are those that an opponent's checker has yet to pass, and the home points
 * while a checker may yet be hit. */
static void look_at_lacking_points(const Comparison *comparison, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    PointSet lacking = made_points(&best->own) & ~made_points(&made->own) &
                       (contested_points(best) | (mirrored(blots_of(&best->opp)) ? HOME : 0) |
                        (rearmost(&best->own) >= MIDPOINT ? HOME : 0));

    /* Leaving the 24-point is called a split or a run, unless it gives up a last refuge. */
    if (comparison->position.board.own.at[POINTS] > 1 &&
        count_points(made_points(&made->opp) & HOME) < 3)
        lacking &= ~only(POINTS);
    FOR_EACH_POINT (point, has_contact(best) ? lacking : NO_POINTS) {
        Reason reason = lack_of(comparison, point);
        reason.weight = IMPORTANCE[point] * blame(comparison, holds, point);
        add_if_borne_out(comparison, reasons, reason);
    }
}

void look_at_points(const Comparison *comparison, Reasons *reasons)
{
    const Board *before = &comparison->position.board;
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    look_at_lacking_points(comparison, reasons);

    int length = prime_length(best, 0);
    if (length >= SHORTEST_PRIME && prime_length(made, 0) < length)
        add_if_borne_out(
            comparison, reasons,
            (Reason){prime_length(before, 0) >= length ? WHY_BROKEN_PRIME : WHY_MISSED_PRIME,
                     blame(comparison, prime_length, 0),
                     {(float)length}});

    /* Coming home past the opponent, points are cleared from the rear. */
    int last = rearmost(&before->own);
    if (last < OPPONENTS_BAR_POINT && holds(before, last) && best->own.at[last] == 0 &&
        made->own.at[last] > 0)
        add_about_point(comparison, reasons, WHY_UNCLEARED_POINT, occupies, last);
}
