#include "eval/position_kind.h"

#include "base/common.h"

const char *const POSITION_KIND_NAMES[POSITION_KINDS] = {
    "opening",
    "middle game",
    "blitz",
    "prime",
    "holding game",
    "back game",
    "bearing off in contact",
    "containment",
    "race",
};

/* The plan that `side` is following, if it is a clear one. */
static PositionKind plan_of(const Side *side, const Side *other)
{
    PointSet made = made_points(side);
    PointSet prime_ends = made & made >> 1 & made >> 2 & made >> 3 & made >> 4;
    int behind = pips(side) - pips(other);
    int anchors = __builtin_popcount(made & FAR_HOME);

    if (other->at[OFF] > 0 && rearmost(other) > 2 * HOME_POINTS)
        return KIND_CONTAINMENT;
    if (rearmost(side) <= HOME_POINTS + 2)
        return KIND_BEARING_OFF_IN_CONTACT;
    if (anchors >= 2 && behind >= 50)
        return KIND_BACK_GAME;
    if (rearmost(side) <= 13 && (made_points(other) & ~below(18)))
        return KIND_HOLDING;
    if (prime_ends && opposite(rearmost(other)) < highest(prime_ends))
        return KIND_PRIME;
    if (other->at[BAR] > 0 && !(made_points(other) & FAR_HOME) &&
        __builtin_popcount(made & HOME) >= 3)
        return KIND_BLITZ;
    return KIND_MIDDLE_GAME;
}

PositionKind position_kind(const Board *board)
{
    if (!has_contact(board))
        return KIND_RACE;
    PositionKind own = plan_of(&board->own, &board->opp);
    PositionKind opp = plan_of(&board->opp, &board->own);
    PositionKind kind = MAX(own, opp); /* later kinds are the more telling */
    int home_points = __builtin_popcount(made_points(&board->own) & HOME) +
                      __builtin_popcount(made_points(&board->opp) & HOME);
    bool is_early = MIN(pips(&board->own), pips(&board->opp)) > 145 && home_points <= 3;
    return kind == KIND_MIDDLE_GAME && is_early ? KIND_OPENING : kind;
}
