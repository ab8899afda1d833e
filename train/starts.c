#include "train/starts.h"

#include "base/common.h"

typedef struct {
    int low, high;
} Range;

/* Some stacks, on points drawn from `where`, or side by side downwards from one such point. */
typedef struct {
    Range stacks, height, where;
    bool adjacent;
} Group;

/* One side's structure. Checkers that the groups leave over are scattered over `rest`. */
typedef struct {
    Range off;
    Group groups[3];
    Range rest;
} Style;

static const Style STYLES[] = {
    /* a back game */
    {{0, 0},
     {{{2, 3}, {2, 3}, {20, 24}, false},
      {{0, 3}, {1, 1}, {17, 25}, false},
      {{1, 3}, {2, 2}, {6, 8}, true}},
     {3, 16}},
    /* a prime, with a few checkers still back */
    {{0, 0}, {{{4, 6}, {2, 2}, {6, 12}, true}, {{0, 3}, {1, 1}, {18, 25}, false}}, {4, 18}},
    /* a prime far from home */
    {{0, 0}, {{{4, 6}, {2, 2}, {10, 22}, true}}, {6, 25}},
    /* bearing in */
    {{0, 0}, {{{3, 5}, {2, 3}, {6, 9}, true}}, {2, 13}},
    /* hit while bearing off */
    {{0, 13}, {{{1, 2}, {1, 1}, {20, 25}, false}, {{1, 3}, {2, 3}, {2, 4}, true}}, {1, 5}},
    /* a strong board that waits for a shot */
    {{0, 0}, {{{4, 6}, {2, 2}, {6, 7}, true}, {{1, 2}, {1, 2}, {21, 25}, false}}, {2, 18}},
    /* tall stacks */
    {{0, 3}, {{{2, 4}, {3, 9}, {1, 24}, false}}, {1, 24}},
    /* a race, perhaps a hopeless one */
    {{0, 8}, {{{0, 3}, {1, 4}, {1, 12}, false}}, {1, 12}},
    /* anything at all */
    {{0, 2}, {{{0, 4}, {2, 3}, {1, 24}, false}}, {1, 25}},
};

static int draw(Random *random, Range range)
{
    return range.low + random_below(random, range.high - range.low + 1);
}

/* Checkers wait at OFF until they are placed; `off` of them stay there. */
static void place(Board *board, int off, int point, int height)
{
    if (point < 1 || (point < BAR && board->opp.at[opposite(point)] > 0))
        return;
    int count = MIN(height, board->own.at[OFF] - off);
    board->own.at[point] += count;
    board->own.at[OFF] -= count;
}

static void arrange(Board *board, const Style *style, Random *random)
{
    int off = draw(random, style->off);
    for (int g = 0; g < COUNT_OF(style->groups); g++) {
        const Group *group = &style->groups[g];
        int top = draw(random, group->where);
        int stacks = draw(random, group->stacks);
        for (int i = 0; i < stacks; i++) {
            int point = group->adjacent ? top - i : draw(random, group->where);
            place(board, off, point, draw(random, group->height));
        }
    }
    for (int tries = 0; board->own.at[OFF] > off; tries++)
        place(board, off, draw(random, tries < 100 ? style->rest : (Range){1, BAR}), 1);
}

Board varied_start(Random *random)
{
    Board board = {.own.at[OFF] = CHECKERS, .opp.at[OFF] = CHECKERS};
    arrange(&board, &STYLES[random_below(random, COUNT_OF(STYLES))], random);
    board = board_flipped(&board);
    arrange(&board, &STYLES[random_below(random, COUNT_OF(STYLES))], random);
    return random_below(random, 2) ? board : board_flipped(&board);
}
