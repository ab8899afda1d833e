#include "train/games/made_up_starts.h"

#include "base/common.h"
#include "engine/dice.h"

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

enum {
    BACK_GAME,
    DEEP_BACK_GAME,
    PRIME,
    FULL_PRIME,
    PRIME_WITH_PRISONERS,
    STACK_AT_THE_BACK,
    FAR_PRIME,
    SNAKE,
    BEARING_IN,
    HIT_WHILE_BEARING_OFF,
    HIT_LATE,
    DEAD_BOARD,
    CRUNCHED_BOARD,
    WAITING_BOARD,
    SCATTERED,
    TALL_STACKS,
    RACE,
    STACKED_RACE,
    ANYTHING,
    STYLE_COUNT
};

/* Each is {off, {{stacks, height, where, adjacent}, …}, rest}, and each pair is a Range. */
static const Style STYLES[STYLE_COUNT] = {
    [BACK_GAME] = {{0, 0},
                   {{{2, 3}, {2, 3}, {20, 24}, false},
                    {{0, 3}, {1, 1}, {17, 25}, false},
                    {{1, 3}, {2, 2}, {6, 8}, true}},
                   {3, 16}},
    [DEEP_BACK_GAME] = {{0, 0},
                        {{{3, 5}, {2, 3}, {19, 24}, false}, {{0, 4}, {1, 1}, {15, 25}, false}},
                        {4, 18}},
    [PRIME] = {{0, 0},
               {{{4, 6}, {2, 2}, {6, 12}, true}, {{0, 3}, {1, 1}, {18, 25}, false}},
               {4, 18}},
    [FULL_PRIME] = {{0, 0}, {{{5, 6}, {2, 2}, {6, 13}, true}}, {6, 25}},
    [PRIME_WITH_PRISONERS] = {{0, 0},
                              {{{1, 3}, {1, 2}, {21, 25}, false}, {{4, 6}, {2, 2}, {6, 11}, true}},
                              {3, 15}},
    [STACK_AT_THE_BACK] = {{0, 0}, {{{1, 1}, {7, 15}, {19, 24}, false}}, {1, 25}},
    [FAR_PRIME] = {{0, 0}, {{{4, 7}, {2, 2}, {10, 23}, true}}, {8, 25}},
    [SNAKE] = {{0, 0}, {{{4, 6}, {2, 2}, {17, 22}, true}}, {12, 22}},
    [BEARING_IN] = {{0, 0}, {{{3, 5}, {2, 3}, {6, 9}, true}}, {2, 13}},
    [HIT_WHILE_BEARING_OFF] = {{0, 14},
                               {{{1, 2}, {1, 1}, {20, 25}, false}, {{1, 3}, {2, 3}, {2, 4}, true}},
                               {1, 5}},
    [HIT_LATE] = {{6, 13}, {{{1, 1}, {1, 1}, {22, 25}, false}}, {1, 3}},
    [DEAD_BOARD] = {{0, 0},
                    {{{1, 2}, {1, 1}, {17, 25}, false}, {{2, 3}, {3, 7}, {2, 3}, true}},
                    {1, 3}},
    [CRUNCHED_BOARD] = {{0, 0},
                        {{{1, 1}, {1, 1}, {15, 25}, false}, {{1, 3}, {2, 5}, {1, 4}, false}},
                        {1, 4}},
    [WAITING_BOARD] = {{0, 0},
                       {{{4, 6}, {2, 2}, {6, 7}, true}, {{1, 2}, {1, 2}, {21, 25}, false}},
                       {2, 18}},
    [SCATTERED] = {{0, 0}, {{{1, 4}, {2, 2}, {4, 9}, false}}, {3, 24}},
    [TALL_STACKS] = {{0, 3}, {{{1, 4}, {3, 15}, {1, 24}, false}}, {1, 24}},
    [RACE] = {{0, 8}, {{{0, 3}, {1, 6}, {1, 12}, false}}, {1, 12}},
    [STACKED_RACE] = {{0, 1}, {{{1, 3}, {5, 20}, {1, 12}, false}}, {1, 12}},
    [ANYTHING] = {{0, 2}, {{{0, 4}, {2, 3}, {1, 24}, false}}, {1, 25}},
};

typedef struct {
    const Style *first, *second;
} Contest;

/* Pairs of styles that meet in real games. */
static const Contest CONTESTS[] = {
    {&STYLES[HIT_WHILE_BEARING_OFF], &STYLES[SCATTERED]},
    {&STYLES[HIT_WHILE_BEARING_OFF], &STYLES[PRIME]},
    {&STYLES[DEAD_BOARD], &STYLES[FAR_PRIME]},
    {&STYLES[CRUNCHED_BOARD], &STYLES[FAR_PRIME]},
    {&STYLES[BACK_GAME], &STYLES[BEARING_IN]},
    {&STYLES[PRIME], &STYLES[PRIME]},
};

/* These are slow to learn and soon forgotten, so each has a share of its own. Without a second
 * style, any will do. */
static const struct {
    Contest contest;
    double share;
} HARDEST_CONTESTS[] = {
    {{&STYLES[CRUNCHED_BOARD], &STYLES[SNAKE]}, 0.11},
    {{&STYLES[DEEP_BACK_GAME], &STYLES[BEARING_IN]}, 0.14},
    {{&STYLES[HIT_LATE], &STYLES[FULL_PRIME]}, 0.05},
    {{&STYLES[PRIME_WITH_PRISONERS], &STYLES[PRIME_WITH_PRISONERS]}, 0.24},
    {{&STYLES[STACK_AT_THE_BACK], NULL}, 0.06},
};

/* The rest of the boards pair listed styles at random. */
static const double INVENTED_SHARE = 0.16, LEVEL_SHARE = 0.04, CONTEST_SHARE = 0.12;
static const Board NO_CHECKERS = {.own.at[OFF] = CHECKERS, .opp.at[OFF] = CHECKERS};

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

static void scatter(Board *board, int off, Range where, Random *random)
{
    for (int tries = 0; board->own.at[OFF] > off; tries++)
        place(board, off, draw(random, tries < 100 ? where : (Range){1, BAR}), 1);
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
    scatter(board, off, style->rest, random);
}

static Board for_either_side(const Board *board, Random *random)
{
    return random_below(random, 2) ? *board : board_flipped(board);
}

static const Style *any_style(Random *random)
{
    return &STYLES[random_below(random, STYLE_COUNT)];
}

static Board styled_board(Contest contest, Random *random)
{
    Board board = NO_CHECKERS;
    arrange(&board, contest.first, random);
    board = board_flipped(&board);
    arrange(&board, contest.second ? contest.second : any_style(random), random);
    return for_either_side(&board, random);
}

/* A few points side by side. They may be cut off by an end of the board, so that the end points are
 * drawn about as often as the others. */
static Range invented_stretch(Random *random)
{
    int middle = draw(random, (Range){0, BAR + 1});
    int reach = random_below(random, DIE_FACES);
    return (Range){CLAMP(middle - reach, 1, BAR), CLAMP(middle + reach, 1, BAR)};
}

static Style invented_style(Random *random)
{
    Style style = {.off = {0, random_below(random, 4) == 0 ? CHECKERS - 1 : 0}};
    for (Group *group = style.groups; group < style.groups + COUNT_OF(style.groups); group++) {
        group->stacks = (Range){0, 4};
        group->height = (Range){1, draw(random, (Range){1, 8})};
        group->where = invented_stretch(random);
        group->adjacent = random_below(random, 3) == 0;
    }
    style.rest = invented_stretch(random);
    return style;
}

/* A fixed list of styles leaves other styles untrained, so some are drawn at random. */
static Board invented_board(Random *random)
{
    Style first = invented_style(random);
    Style second = random_below(random, 2) ? first : invented_style(random);
    return styled_board((Contest){&first, &second}, random);
}

/* Close games teach the most, and two sides drawn separately seldom make one. So this gives the
 * second side a near copy of the first's checkers. */
static Board level_board(Random *random)
{
    Board board = NO_CHECKERS;
    arrange(&board, &STYLES[TALL_STACKS + random_below(random, STYLE_COUNT - TALL_STACKS)], random);
    board = board_flipped(&board);
    for (int point = 1; point <= BAR; point++)
        place(&board, board.opp.at[OFF], point, board.opp.at[point]);
    scatter(&board, board.opp.at[OFF], (Range){1, BAR}, random);
    return varied_board(&board, random);
}

Board made_up_board(Random *random)
{
    double share = random_uniform(random);
    if (share < INVENTED_SHARE)
        return invented_board(random);
    share -= INVENTED_SHARE;
    if (share < LEVEL_SHARE)
        return level_board(random);
    share -= LEVEL_SHARE;
    for (int i = 0; i < COUNT_OF(HARDEST_CONTESTS); share -= HARDEST_CONTESTS[i++].share)
        if (share < HARDEST_CONTESTS[i].share)
            return styled_board(HARDEST_CONTESTS[i].contest, random);
    if (share < CONTEST_SHARE)
        return styled_board(CONTESTS[random_below(random, COUNT_OF(CONTESTS))], random);
    return styled_board((Contest){.first = any_style(random)}, random);
}

static int place_of_checker(const Side *side, int nth)
{
    int place = OFF;
    while ((nth -= side->at[place]) >= 0)
        place++;
    return place;
}

/* Does nothing where the opponent is in the way, or the game would end. */
static void move_checkers(Board *board, int from, int to, int count)
{
    to = CLAMP(to, OFF, BAR);
    if (to == OFF ? count >= checkers_left(&board->own)
                  : to < BAR && board->opp.at[opposite(to)] > 0)
        return;
    board->own.at[from] -= count;
    board->own.at[to] += count;
}

static void shift_side(Board *board, int shift)
{
    for (int i = 0; i < POINTS; i++) {
        int point = shift < 0 ? 1 + i : POINTS - i;
        if (contains(ALL_POINTS, point + shift))
            move_checkers(board, point, point + shift, board->own.at[point]);
    }
}

Board varied_board(const Board *board, Random *random)
{
    Board varied = *board;
    for (int changes = draw(random, (Range){1, 4}); changes > 0; changes--) {
        varied = for_either_side(&varied, random);
        int from = place_of_checker(&varied.own, random_below(random, CHECKERS));
        int to = from + draw(random, (Range){-DIE_FACES, DIE_FACES});
        int change = random_below(random, 8);
        if (change == 0)
            shift_side(&varied, random_below(random, 2) ? 1 : -1);
        else
            move_checkers(&varied, from, to, change == 1 ? varied.own.at[from] : 1);
    }
    return varied;
}
