#include "study/game_type.h"

#include "base/common.h"

const char *const GAME_TYPE_NAMES[GAME_TYPES + 1] = {
    [TYPE_OPENING] = "opening",
    [TYPE_EARLY_GAME] = "early game",
    [TYPE_MIDDLE_GAME] = "middle game",
    [TYPE_HITTING_CONTEST] = "hitting contest",
    [TYPE_BLITZ] = "blitz",
    [TYPE_PRIME] = "prime",
    [TYPE_PRIME_AGAINST_PRIME] = "prime against prime",
    [TYPE_HOLDING] = "holding game",
    [TYPE_MUTUAL_HOLDING] = "mutual holding game",
    [TYPE_ONE_CHECKER_BACK] = "one checker back",
    [TYPE_ACE_POINT] = "ace-point game",
    [TYPE_BACK_GAME] = "back game",
    [TYPE_LATE_CONTACT] = "late contact",
    [TYPE_BEARING_OFF_IN_CONTACT] = "bearing off in contact",
    [TYPE_CONTAINMENT] = "containment",
    [TYPE_RACE] = "race",
    [TYPE_BEAR_OFF] = "bear-off",
};

/* In a side's own numbering. The zone is where checkers are near enough to attack. */
enum { ZONE_END = 11, MIDPOINT = 13, FAR_BAR_POINT = 18, FAR_THREE_POINT = 22, FAR_ACE_POINT = 24 };

/* What a player sees of one side at a glance. */
typedef struct {
    int lead;             /* in pips; negative when it trails */
    int rear;             /* the place of its last checker */
    int back;             /* checkers from the far bar point to the bar */
    int on_bar, off;      /* checkers */
    int in_zone, at_home; /* checkers */
    int home_points;      /* that it has made */
    int moved;            /* checkers that are not where they began */
    PointSet anchors;     /* its points from the far bar point on */
    int prime;            /* its longest row of points in front of an opposing checker */
    int block;            /* the most points out of any six in front of an opposing checker */
} Outline;

static int size_of(PointSet set)
{
    return __builtin_popcount(set);
}

static int checkers_on(const Side *side, int first, int last)
{
    int count = 0;
    for (int place = first; place <= last; place++)
        count += side->at[place];
    return count;
}

static Outline outline_of(const Side *side, const Side *other)
{
    PointSet made = made_points(side);
    Outline outline = {.lead = pips(other) - pips(side),
                       .rear = rearmost(side),
                       .back = checkers_on(side, FAR_BAR_POINT, BAR),
                       .on_bar = side->at[BAR],
                       .off = side->at[OFF],
                       .in_zone = checkers_on(side, 1, ZONE_END),
                       .at_home = checkers_on(side, 1, HOME_POINTS),
                       .home_points = size_of(made & HOME),
                       .anchors = made & ~below(FAR_BAR_POINT)};
    Board start = board_start();
    for (int point = 1; point <= POINTS; point++)
        outline.moved += MAX(start.own.at[point] - side->at[point], 0);

    /* The two deepest points block too little to count. */
    PointSet in_the_way = made & below(MIDPOINT) & ~below(MAX(opposite(rearmost(other)), 3));
    for (PointSet row = in_the_way; row; row &= row >> 1)
        outline.prime++;
    for (PointSet rest = in_the_way; rest; rest >>= 1)
        outline.block = MAX(outline.block, size_of(rest & HOME));
    return outline;
}

static bool has_escaped(const Outline *side)
{
    return side->back == 0;
}

static bool has_advanced_anchor(const Outline *side)
{
    return side->anchors & below(FAR_THREE_POINT + 1);
}

/* Four points in a row, or five with one gap. */
static bool has_blockade(const Outline *side)
{
    return side->prime >= 4 || side->block >= 5;
}

/* Each of these says whether a position is of a kind, with `a` in the part that its name gives. */

/* It was hit late: while bearing off, or well ahead with all but its stragglers brought round. */
static bool is_contained(const Outline *a, const Outline *b)
{
    bool was_nearly_home = a->in_zone + a->back == CHECKERS && a->back <= 2 && !a->anchors &&
                           a->lead >= 25 && (a->at_home >= 13 || has_blockade(b));
    return a->rear >= MIDPOINT && (a->off > 0 || was_nearly_home);
}

static bool plays_back_game(const Outline *a, const Outline *b)
{
    (void)b;
    return size_of(a->anchors & FAR_HOME) >= 2 && a->lead <= -55;
}

static bool plays_ace_point(const Outline *a, const Outline *b)
{
    return a->anchors == only(FAR_ACE_POINT) && has_escaped(b) && b->in_zone + b->off >= 12;
}

static bool bears_off(const Outline *a, const Outline *b)
{
    (void)b;
    return a->rear <= HOME_POINTS || a->off > 0;
}

static bool blitzes(const Outline *a, const Outline *b)
{
    return b->on_bar > 0 && !(b->anchors & FAR_HOME) && a->home_points + b->on_bar >= 4 &&
           a->in_zone >= 8 && a->home_points >= b->home_points;
}

static bool is_opening(const Outline *a, const Outline *b)
{
    return a->moved <= 3 && b->moved <= 3;
}

static bool both_prime(const Outline *a, const Outline *b)
{
    return has_blockade(a) && has_blockade(b) && !has_advanced_anchor(a) && !has_advanced_anchor(b);
}

static bool primes(const Outline *a, const Outline *b)
{
    return a->prime >= 5 || (has_blockade(a) && !has_advanced_anchor(b));
}

static bool both_hold(const Outline *a, const Outline *b)
{
    return has_advanced_anchor(a) && has_advanced_anchor(b);
}

static bool holds(const Outline *a, const Outline *b)
{
    return (a->anchors & below(FAR_ACE_POINT)) && has_escaped(b);
}

/* Neither has an anchor: both have left, or a last checker waits for a shot. */
static bool is_late(const Outline *a, const Outline *b)
{
    return has_escaped(a) && (has_escaped(b) || (!b->anchors && a->rear < MIDPOINT));
}

static bool has_one_back(const Outline *a, const Outline *b)
{
    return a->back == 1 && (a->lead > 0 || has_escaped(b));
}

static bool trades_hits(const Outline *a, const Outline *b)
{
    return a->on_bar > 0 && a->back + b->back >= 5;
}

static bool is_early(const Outline *a, const Outline *b)
{
    return a->moved + b->moved <= 11 && a->home_points + b->home_points <= 5;
}

/* The first that fits decides, with either side as `a`. */
static const struct {
    GameType type;
    bool (*fits)(const Outline *a, const Outline *b);
} TESTS[] = {
    {TYPE_CONTAINMENT, is_contained},
    {TYPE_BACK_GAME, plays_back_game},
    {TYPE_ACE_POINT, plays_ace_point},
    {TYPE_BEARING_OFF_IN_CONTACT, bears_off},
    {TYPE_BLITZ, blitzes},
    {TYPE_OPENING, is_opening},
    {TYPE_PRIME_AGAINST_PRIME, both_prime},
    {TYPE_MUTUAL_HOLDING, both_hold},
    {TYPE_HOLDING, holds},
    {TYPE_PRIME, primes},
    {TYPE_LATE_CONTACT, is_late},
    {TYPE_ONE_CHECKER_BACK, has_one_back},
    {TYPE_HITTING_CONTEST, trades_hits},
    {TYPE_EARLY_GAME, is_early},
};

GameType game_type(const Board *board)
{
    if (!has_contact(board))
        return all_home(&board->own) && all_home(&board->opp) ? TYPE_BEAR_OFF : TYPE_RACE;
    Outline own = outline_of(&board->own, &board->opp);
    Outline opp = outline_of(&board->opp, &board->own);
    for (int i = 0; i < COUNT_OF(TESTS); i++)
        if (TESTS[i].fits(&own, &opp) || TESTS[i].fits(&opp, &own))
            return TESTS[i].type;
    return TYPE_MIDDLE_GAME;
}
