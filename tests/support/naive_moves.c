#include "tests/support/naive_moves.h"

#include <stdlib.h>

enum { MOST_SEQUENCES = 15 * 15 * 15 * 15 + 1 };

static Board found[MOST_SEQUENCES];
static int found_count;
static int most_pips;

static bool may_move(const Board *board, int from, int die)
{
    if (board->own.at[from] == 0 || (board->own.at[25] > 0 && from != 25))
        return false;
    if (from - die >= 1)
        return board->opp.at[25 - (from - die)] < 2;
    for (int point = from == die ? 7 : from + 1; point <= 25; point++)
        if (board->own.at[point] > 0)
            return false;
    return true;
}

/* Playing as many dice as possible, and else the higher, is playing the most pips of the roll. */
static void try_dice(const Board *board, const int *dice, int left, int played)
{
    if (played > most_pips) {
        most_pips = played;
        found_count = 0;
    }
    if (played == most_pips)
        found[found_count++] = *board;
    for (int from = 1; left > 0 && from <= 25; from++) {
        if (!may_move(board, from, *dice))
            continue;
        Board next = *board;
        int to = from > *dice ? from - *dice : 0;
        next.own.at[from]--;
        next.own.at[to]++;
        if (to > 0 && next.opp.at[25 - to] == 1) {
            next.opp.at[25 - to] = 0;
            next.opp.at[25]++;
        }
        try_dice(&next, dice + 1, left - 1, played + *dice);
    }
}

static int compare_boards(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Board));
}

void sort_boards(Board *boards, int count)
{
    qsort(boards, count, sizeof(Board), compare_boards);
}

int naive_results(const Board *board, Dice dice, Board **results)
{
    found_count = most_pips = 0;
    if (is_double(dice)) {
        try_dice(board, (int[]){dice.low, dice.low, dice.low, dice.low}, 4, 0);
    } else {
        try_dice(board, (int[]){dice.high, dice.low}, 2, 0);
        try_dice(board, (int[]){dice.low, dice.high}, 2, 0);
    }
    sort_boards(found, found_count);
    int distinct = 1;
    for (int i = 1; i < found_count; i++)
        if (!board_equal(&found[i], &found[distinct - 1]))
            found[distinct++] = found[i];
    *results = found;
    return distinct;
}
