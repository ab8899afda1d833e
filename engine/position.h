/* All that a decision depends on, seen by the side on roll. */
#pragma once

#include "engine/moves.h"
#include "engine/rules.h"

enum { MONEY = 0, LARGEST_SCORE = (1 << 15) - 1 };

typedef enum { OWNER_OWN, OWNER_OPP, OWNER_CENTRE } Owner;

typedef struct {
    int value;
    Owner owner;
} Cube;

typedef struct {
    int length; /* or MONEY */
    int own, opp;
    bool crawford;
} Score;

/* While a double, or a beaver or raccoon of it, is on offer, the doubler is still on roll and the
 * cube has its old value. */
typedef enum { OFFER_NONE, OFFER_DOUBLE, OFFER_BEAVER, OFFER_RACCOON } Offer;

typedef struct {
    Board board;
    Dice dice;
    Cube cube;
    Offer offer;
    Score score;
    Rules rules;
    int seat;   /* of the side on roll, 0 or 1; only IDs and records care */
    bool ended; /* by a pass or a resignation */
} Position;

/* Money play with a centred cube. */
Position position_of(const Board *board);

/* The same moment, seen by the other side. */
Position position_flipped(const Position *position);
Position position_after(const Position *position, const Play *play);
Position position_after_take(const Position *position);

/* Ready to be judged before the roll: a double is still to be decided, and a beaver or a raccoon
 * has been accepted. */
Position position_without_offer(const Position *position);
Position position_with_dice(const Position *position, Dice dice);

/* Whether an ID can hold the cube's value, once any beaver or raccoon has been accepted. */
bool position_check_cube_value(const Position *position, Error *error);

/* Whether the parts agree with each other, and the game is still on. */
bool position_check(const Position *position, Error *error);
bool position_check_playable(const Position *position, Error *error);

/* Why the side on roll cannot usefully double, or NULL if it can. */
const char *why_no_double(const Position *position);
bool may_beaver(const Position *position);

/* What a win of this size scores now. */
int points_for(const Position *position, int size);

/* The next game's score, after the side on roll has won (or, if negative, lost) `points`. */
Score score_after(Score score, int points);

static inline bool is_match(Score score)
{
    return score.length != MONEY;
}

static inline bool is_match_over(Score score)
{
    return is_match(score) && (score.own >= score.length || score.opp >= score.length);
}

static inline bool is_match_point(Score score)
{
    return is_match(score) && (score.own == score.length - 1 || score.opp == score.length - 1);
}

/* As seen by the side that must act, which is not on roll if it has been doubled. */
static inline Position deciders_view(const Position *position)
{
    return position->offer == OFFER_DOUBLE ? position_flipped(position) : *position;
}

/* Under the Jacoby rule, gammons count only once the cube has been turned. */
static inline bool is_jacoby_in_force(const Position *position)
{
    return position->rules.jacoby && !position->rules.cubeless && !is_match(position->score) &&
           position->cube.owner == OWNER_CENTRE;
}
