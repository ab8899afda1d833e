/* Running, staying and splitting. */
#include "study/reasons/play.h"

enum { CLEARLY_FEWER_ROLLS = 5, SHORTEST_BLOCK = 3 };

static int keeps_contact(const Board *board, int unused)
{
    (void)unused;
    return has_contact(board);
}

static int escapes(const Board *board, int unused)
{
    (void)unused;
    return throws_in(rolls_that(frees_back_checker, board));
}

/* The rearmost back point on which `stayer` has more checkers than `runner`, or OFF. */
static int point_left(const Board *stayer, const Board *runner)
{
    int left = OFF;
    FOR_EACH_POINT (point, BACK_PLACES & ALL_POINTS)
        left = stayer->own.at[point] > runner->own.at[point] ? point : left;
    return left;
}

static void look_at_contact(Inquiry *inquiry)
{
    bool stays = has_contact(inquiry->made);
    const Board *race = stays ? inquiry->best : inquiry->made;
    suspect(
        inquiry,
        REASON(stays ? WHY_KEEPS_CONTACT : WHY_BREAKS_CONTACT, pips(&race->own), pips(&race->opp)),
        keeps_contact, 0);
}

static void look_at_running(Inquiry *inquiry)
{
    if (back_checkers(inquiry->made, 0) > back_checkers(inquiry->best, 0)) {
        int point = point_left(inquiry->made, inquiry->best);
        suspect_point(inquiry, WHY_LATE_RUN, back_checkers, point);
        return;
    }
    /* A checker that runs from the bar has left no point. */
    int point = point_left(inquiry->before, inquiry->made);
    suspect_point(inquiry, point == OFF ? WHY_RUN_FROM_BAR : WHY_EARLY_RUN, back_checkers, point);
}

/* For plays that leave equally many checkers back. */
static void look_at_their_places(Inquiry *inquiry)
{
    if (!is_split(inquiry->before, 0) && !occupies(inquiry->before, BAR))
        suspect(inquiry, REASON(is_split(inquiry->made, 0) ? WHY_EARLY_SPLIT : WHY_MISSED_SPLIT, 0),
                is_split, 0);

    Board opponents = board_flipped(inquiry->before);
    if (prime_length(&opponents, 0) >= SHORTEST_BLOCK &&
        escapes(inquiry->best, 0) >= escapes(inquiry->made, 0) + CLEARLY_FEWER_ROLLS)
        suspect_count(inquiry, WHY_FEWER_ESCAPES, escapes, 0);
}

void look_at_back_checkers(Inquiry *inquiry)
{
    if (has_contact(inquiry->best) != has_contact(inquiry->made))
        look_at_contact(inquiry);
    else if (back_checkers(inquiry->best, 0) != back_checkers(inquiry->made, 0))
        look_at_running(inquiry);
    else if (back_checkers(inquiry->best, 0) > 0)
        look_at_their_places(inquiry);
}
