#include "eval/bearoff.h"

#include "base/common.h"
#include "base/embed.h"

EMBED(BEAROFF_TABLES, "bearoff.bin");

static const BearoffTables *tables(void)
{
    return (const BearoffTables *)BEAROFF_TABLES;
}

static float fraction(int fixed)
{
    return (float)fixed / TABLE_ONE;
}

static float done_in_exactly(const OneSided *side, int rolls)
{
    return fraction(side->longer_than[rolls - 1] - side->longer_than[rolls]);
}

Outcome one_sided_outcome(const Board *board)
{
    const OneSided *own = &tables()->one_sided[bearoff_index(&board->own)];
    const OneSided *opp = &tables()->one_sided[bearoff_index(&board->opp)];

    int first = 0;
    for (int rolls = 0; rolls < MOST_ROLLS - 1; rolls++)
        first += (own->longer_than[rolls] - own->longer_than[rolls + 1]) * opp->longer_than[rolls];
    float win = (float)first / (float)(TABLE_ONE * TABLE_ONE);

    float gammon = 0;
    float gammoned = 0;
    if (board->opp.at[OFF] == 0)
        gammon =
            done_in_exactly(own, 1) + done_in_exactly(own, 2) * fraction(opp->first_roll_misses);
    if (board->own.at[OFF] == 0)
        gammoned = done_in_exactly(opp, 1) * fraction(own->first_roll_misses);
    return (Outcome){{MAX(win - gammon, 0), gammon, 0, MAX(1 - win - gammoned, 0), gammoned, 0}};
}

TwoSided two_sided_entry(const Board *board)
{
    return tables()->two_sided[bearoff_index(&board->own)][bearoff_index(&board->opp)];
}

Outcome bearoff_outcome(const Board *board)
{
    if (!is_two_sided(board))
        return one_sided_outcome(board);
    float win = fraction(two_sided_entry(board).win);
    return (Outcome){{[WIN_SINGLE] = win, [LOSE_SINGLE] = 1 - win}};
}
