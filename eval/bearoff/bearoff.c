#include "eval/bearoff/bearoff.h"

#include "base/common.h"

#include <assert.h>

static float fraction(int fixed)
{
    return (float)fixed / TABLE_ONE;
}

/* The chance that a side finishes while the other, who has had `head_start` more rolls, is still
 * short of its goal: Σ P(it needs n + 1 rolls) × P(the other needs more than n + head_start). */
static float finishes_before(const OneSided *side, const int16_t *other_longer_than, int count,
                             int head_start)
{
    int total = 0;
    for (int rolls = 0; rolls + head_start < MIN(count, MOST_ROLLS - 1); rolls++)
        total += (side->longer_than[rolls] - side->longer_than[rolls + 1]) *
                 other_longer_than[rolls + head_start];
    return (float)total / (float)(TABLE_ONE * TABLE_ONE);
}

Chances one_sided_chances(const Board *board)
{
    assert(is_bearoff(board));
    const OneSided *own = &bearoff_tables()->one_sided[bearoff_index(&board->own)];
    const OneSided *opp = &bearoff_tables()->one_sided[bearoff_index(&board->opp)];
    float win = finishes_before(own, opp->longer_than, MOST_ROLLS, 0);
    float gammon = finishes_before(own, opp->first_off_longer_than, MOST_ROLLS_TO_FIRST_OFF, 0);
    float gammoned = finishes_before(opp, own->first_off_longer_than, MOST_ROLLS_TO_FIRST_OFF, 1);
    return (Chances){{[WIN_SINGLE] = MAX(win - gammon, 0),
                      [WIN_GAMMON] = gammon,
                      [LOSE_SINGLE] = MAX(1 - win - gammoned, 0),
                      [LOSE_GAMMON] = gammoned}};
}

TwoSided two_sided_entry(const Board *board)
{
    assert(is_two_sided(board));
    return bearoff_tables()->two_sided[bearoff_index(&board->own)][bearoff_index(&board->opp)];
}

Chances bearoff_chances(const Board *board)
{
    if (!is_two_sided(board))
        return one_sided_chances(board);
    float win = fraction(two_sided_entry(board).win);
    return (Chances){{[WIN_SINGLE] = win, [LOSE_SINGLE] = 1 - win}};
}

float mean_rolls_to_bear_off(const Side *side)
{
    const OneSided *entry = &bearoff_tables()->one_sided[bearoff_index(side)];
    int total = 0;
    for (int rolls = 0; rolls < MOST_ROLLS; rolls++)
        total += entry->longer_than[rolls];
    return fraction(total);
}
