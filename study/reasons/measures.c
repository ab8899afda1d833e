#include "study/reasons/measures.h"

#include "base/common.h"

int occupies(const Board *board, int point)
{
    return board->own.at[point] > 0;
}

int prime_length(const Board *board, int unused)
{
    enum { FULL_PRIME = 6 };
    (void)unused;
    int length = 0;
    for (PointSet row = made_points(&board->own) & contested_points(board); row; row &= row >> 1)
        length++;
    return MIN(length, FULL_PRIME);
}

int opponents_on_bar(const Board *board, int unused)
{
    (void)unused;
    return board->opp.at[BAR];
}

int blocking_points(const Board *board, int unused)
{
    (void)unused;
    return count_points(made_points(&board->own) & BLOCKING_POINTS);
}

int back_checkers(const Board *board, int unused)
{
    (void)unused;
    return checkers_on(&board->own, BACK_PLACES);
}

int is_split(const Board *board, int unused)
{
    (void)unused;
    return count_points(occupied(&board->own) & BACK_PLACES) > 1;
}

int deep_checkers(const Board *board, int unused)
{
    (void)unused;
    return checkers_on(&board->own, DEEP_POINTS);
}

int front_shots(const Board *board, int unused)
{
    (void)unused;
    bool has_target = blots_of(&board->own) & contested_points(board) & ~FAR_HOME;
    return has_target ? throws_in(replies_that(hits_outside_home, board)) : 0;
}

int borne_off(const Board *board, int unused)
{
    (void)unused;
    return board->own.at[OFF];
}

int anchors(const Board *board, int unused)
{
    (void)unused;
    return count_points(made_points(&board->own) & BACK_PLACES);
}
