#include "study/reasons/events.h"

enum { BAR_POINT = 7 };

static const PointSet ADVANCED_ANCHORS = (1U << 22) - (1U << OPPONENTS_BAR_POINT);

int throws_in(RollSet rolls)
{
    int throws = 0;
    FOR_EACH_ROLL (roll, rolls)
        throws += is_double(ROLLS[roll]) ? 1 : 2;
    return throws;
}

int checkers_on(const Side *side, PointSet places)
{
    int count = 0;
    FOR_EACH_POINT (place, places)
        count += side->at[place];
    return count;
}

static PointSet points_hit(const Board *before, const Board *after)
{
    return mirrored(occupied(&before->opp) & ~occupied(&after->opp));
}

bool hits(const Board *before, const Board *after)
{
    return points_hit(before, after) != NO_POINTS;
}

bool hits_outside_home(const Board *before, const Board *after)
{
    return (points_hit(before, after) & ~HOME) != NO_POINTS;
}

bool points_on_blot(const Board *before, const Board *after)
{
    return (points_hit(before, after) & made_points(&after->own) & below(BAR_POINT + 1)) !=
           NO_POINTS;
}

bool frees_back_checker(const Board *before, const Board *after)
{
    return checkers_on(&after->own, BACK_PLACES) < checkers_on(&before->own, BACK_PLACES);
}

bool makes_advanced_anchor(const Board *before, const Board *after)
{
    return !(made_points(&before->own) & ADVANCED_ANCHORS) &&
           (made_points(&after->own) & ADVANCED_ANCHORS);
}

bool makes_new_point(const Board *before, const Board *after)
{
    return count_points(made_points(&after->own) & BLOCKING_POINTS) >
           count_points(made_points(&before->own) & BLOCKING_POINTS);
}

bool leaves_no_blot(const Board *before, const Board *after)
{
    (void)before;
    return (blots_of(&after->own) & contested_points(after)) == NO_POINTS;
}

RollSet rolls_that(Event *event, const Board *board)
{
    RollSet rolls = 0;
    PlayList legal;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], &legal);
        for (int i = 0; i < legal.count && !contains(rolls, roll); i++) {
            Board after = board_after(board, &legal.plays[i]);
            rolls |= event(board, &after) ? only(roll) : 0;
        }
    }
    return rolls;
}

RollSet replies_that(Event *event, const Board *after)
{
    Board board = board_flipped(after);
    return is_finished(after) ? 0 : rolls_that(event, &board);
}
