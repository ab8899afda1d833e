/* Running, staying and splitting. */
#include "study/reasons/play.h"

enum { CLEARLY_FEWER_ROLLS = 5, SHORTEST_BLOCK = 3 };

static int keeps_contact(const Board *board, int unused)
{
    (void)unused;
    return has_contact(board);
}

static int back_checkers(const Board *board, int unused)
{
    (void)unused;
    return checkers_on(&board->own, BACK_PLACES);
}

static int is_split(const Board *board, int unused)
{
    (void)unused;
    return count_points(occupied(&board->own) & BACK_PLACES) > 1;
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

static void look_at_contact(const Comparison *comparison, Reasons *reasons)
{
    bool stays = has_contact(&comparison->made.board);
    const Board *race = stays ? &comparison->best.board : &comparison->made.board;
    add_if_borne_out(comparison, reasons,
                     (Reason){stays ? WHY_KEEPS_CONTACT : WHY_BREAKS_CONTACT,
                              blame(comparison, keeps_contact, 0),
                              {(float)pips(&race->own), (float)pips(&race->opp)}});
}

static void look_at_running(const Comparison *comparison, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    bool stays = back_checkers(made, 0) > back_checkers(best, 0);
    int point = stays ? point_left(made, best) : point_left(best, made);
    if (point != OFF)
        add_about_point(comparison, reasons, stays ? WHY_LATE_RUN : WHY_EARLY_RUN, back_checkers,
                        point);
}

/* For plays that leave equally many checkers back. */
static void look_at_their_places(const Comparison *comparison, Reasons *reasons)
{
    const Board *before = &comparison->position.board;
    if (!is_split(before, 0) && before->own.at[BAR] == 0)
        add_if_borne_out(
            comparison, reasons,
            (Reason){is_split(&comparison->made.board, 0) ? WHY_EARLY_SPLIT : WHY_MISSED_SPLIT,
                     blame(comparison, is_split, 0)});

    Board opponents = board_flipped(before);
    if (prime_length(&opponents, 0) < SHORTEST_BLOCK)
        return;
    int best = escapes(&comparison->best.board, 0);
    int made = escapes(&comparison->made.board, 0);
    if (best - made >= CLEARLY_FEWER_ROLLS)
        add_if_borne_out(
            comparison, reasons,
            (Reason){WHY_FEWER_ESCAPES, blame(comparison, escapes, 0), {(float)made, (float)best}});
}

void look_at_back_checkers(const Comparison *comparison, Reasons *reasons)
{
    const Board *best = &comparison->best.board;
    const Board *made = &comparison->made.board;
    if (has_contact(best) != has_contact(made))
        look_at_contact(comparison, reasons);
    else if (back_checkers(best, 0) != back_checkers(made, 0))
        look_at_running(comparison, reasons);
    else if (back_checkers(best, 0) > 0)
        look_at_their_places(comparison, reasons);
}
