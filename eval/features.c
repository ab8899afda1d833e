/* Each side is looked at in its opponent's numbering: it enters from 0 and moves upwards. */
#include "eval/features.h"

#include "base/common.h"
#include "engine/dice.h"
#include "nn/quantised.h"

#include <math.h>

enum { FEATURES_PER_SIDE = 7 };

typedef struct {
    int throws; /* that can hit */
    int pips;   /* that the costliest hit takes away, summed over those throws */
} Shots;

static inline void count_hits(Shots *shots, PointSet hit, int throws)
{
    shots->throws += hit ? throws : 0;
    shots->pips += throws * (BAR - lowest(hit | only(BAR)));
}

static Shots count_shots(PointSet attackers, int on_bar, PointSet open, PointSet blots)
{
    Shots shots = {0};
    if ((blots & ~below(lowest(attackers | only(BAR)))) == 0)
        return shots;

    PointSet landed[DIE_FACES + 1]; /* where the first die can land */
    PointSet then[DIE_FACES + 1];   /* where the next can start */
#pragma GCC unroll 6
    for (int die = 1; die <= DIE_FACES; die++) {
        landed[die] = (on_bar ? only(0) : attackers) << die & open;
        PointSet freed = landed[die] | (on_bar && landed[die] ? attackers & ALL_POINTS : 0);
        then[die] = on_bar < 2 ? freed : NO_POINTS;

        PointSet reached = landed[die];
        for (int step = 1; step < 4; step++)
            reached |= step >= on_bar ? (reached | freed) << die & open : NO_POINTS;
        count_hits(&shots, reached & blots, 1);
#pragma GCC unroll 6
        for (int low = 1; low < die; low++) {
            reached = landed[die] | landed[low] | then[die] << low | then[low] << die;
            count_hits(&shots, reached & blots, 2);
        }
    }
    return shots;
}

static inline Shots shots_of(const Side *side, const Side *other)
{
    PointSet open = ALL_POINTS & ~made_points(other);
    return count_shots(mirrored(occupied(side)), side->at[BAR], open, occupied(other) & open);
}

int pips_at_risk(const Board *board)
{
    return shots_of(&board->opp, &board->own).pips;
}

/* Among points 1 to 6 of the set. */
static inline int count_first_six(PointSet set)
{
    const uint64_t bits_in_octal = 0x32212110; /* a hexadecimal digit for each of 0 to 7 */
    return (int)((bits_in_octal >> (set << 1 & 28) & 3) + (bits_in_octal >> (set >> 2 & 28) & 3));
}

/* The throws whose first and then second die the checker at 0 can play. */
static int free_throws(PointSet open)
{
    int throws = 0;
    for (int die = 1; die <= DIE_FACES; die++)
        throws += contains(open, die) * count_first_six(open >> die);
    return throws;
}

static int longest_prime(PointSet made)
{
    int length = 0;
    for (int i = 0; i < HOME_POINTS; i++, made &= made >> 1)
        length += made != 0;
    return length;
}

static int16_t scaled(int amount, int unit)
{
    return (int16_t)(amount * VALUE_SCALE / unit);
}

/* Returns the pip count. */
static int describe_side(const Side *side, const Side *other, int16_t *features)
{
    PointSet blocks = made_points(other);
    int back = opposite(rearmost(side));
    int closed = count_first_six(blocks);
    int pip_count = pips(side);
    Shots shots = shots_of(side, other);

    features[0] = scaled(shots.throws, THROWS / 2);
    features[1] = scaled(shots.pips, THROWS * 6);
    features[2] = scaled(THROWS - free_throws(~(blocks >> back)), THROWS / 2);
    features[3] = scaled(longest_prime(blocks >> back), 3);
    features[4] = scaled(side->at[BAR] ? closed * closed : 0, THROWS / 2);
    features[5] = scaled(pip_count, 100);
    features[6] = scaled(back, 12);
    return pip_count;
}

void compute_features(const Board *board, int16_t *features)
{
    int own_pips = describe_side(&board->own, &board->opp, features);
    int opp_pips = describe_side(&board->opp, &board->own, features + FEATURES_PER_SIDE);

    /* A lead counts against the spread of the dice still to come; being on roll is four pips. */
    float lead = (float)(opp_pips - own_pips - 4) / sqrtf((float)(own_pips + opp_pips + 1));
    features[FEATURES - 2] = (int16_t)(CLAMP(lead, -15, 15) * VALUE_SCALE / 2);
    features[FEATURES - 1] = scaled(!has_contact(board), 1);
}
