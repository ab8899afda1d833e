/* Each side is looked at in its opponent's numbering: it enters from 0 and moves upwards. */
#include "eval/net/features.h"

#include "base/common.h"
#include "engine/dice.h"

#include <math.h>

typedef struct {
    int throws; /* that can hit */
    int pips;   /* that the costliest hit takes away, summed over those throws */
} Shots;

static inline void count_hits(Shots *shots, PointSet hit, int throws)
{
    shots->throws += hit ? throws : 0;
    shots->pips += throws * (BAR - lowest(hit | only(BAR)));
}

/* Tries all 21 rolls on sets of points, where shifting a set by a die moves every checker in it. */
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

/* How many of points 1 to 6 are in the set. It looks the count up, three points at a time. */
static inline int count_first_six(PointSet set)
{
    const uint64_t bit_counts = 0x32212110; /* hexadecimal digit n is the number of bits in n */
    return (int)((bit_counts >> (set << 1 & 28) & 3) + (bit_counts >> (set >> 2 & 28) & 3));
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

/* amount / unit, in fixed point. Each feature's unit brings its usual size near to 1. */
static int16_t scaled(int amount, int unit)
{
    return (int16_t)(amount * VALUE_SCALE / unit);
}

/* Fills in one side's features, and returns its pip count. */
static int describe_side(const Side *side, const Side *other, int16_t *features)
{
    PointSet blocks = made_points(other);
    int back = opposite(rearmost(side));
    int closed = count_first_six(blocks);
    int pip_count = pips(side);
    Shots shots = shots_of(side, other);

    features[FEATURE_SHOTS] = scaled(shots.throws, THROWS / 2);
    features[FEATURE_SHOT_PIPS] = scaled(shots.pips, THROWS * 6);
    features[FEATURE_BLOCKED_THROWS] = scaled(THROWS - free_throws(~(blocks >> back)), THROWS / 2);
    features[FEATURE_PRIME_AHEAD] = scaled(longest_prime(blocks >> back), 3);
    features[FEATURE_DANCES] = scaled(side->at[BAR] ? closed * closed : 0, THROWS / 2);
    features[FEATURE_PIPS] = scaled(pip_count, 100);
    features[FEATURE_REARMOST] = scaled(back, 12);
    return pip_count;
}

/* Which of the six points after `point` are in the set. */
static inline int window(PointSet set, int point)
{
    return (int)((uint64_t)set >> (point + 1)) % WINDOW_PATTERNS;
}

/* Most windows move with a checker, so a prime looks the same wherever on the board it stands. */
static void look_through_windows(const Side *side, const Side *other, uint16_t *patterns)
{
    PointSet stacks = mirrored(occupied(side));
    PointSet blocks = made_points(other);
    PointSet blots = occupied(other) & ALL_POINTS & ~blocks;
    int back = lowest(stacks | only(BAR));
    int next = lowest((stacks & (stacks - 1)) | only(BAR));

    *patterns++ = window(blocks, back);
    *patterns++ = window(blocks, back + DIE_FACES);
    *patterns++ = window(blocks, next);
    *patterns++ = window(blocks, 0);
    *patterns++ = window(blots, back);
    *patterns++ = window(blots, back + DIE_FACES);
    *patterns++ = window(more_than(other, 2), back + 2);
    *patterns = window(mirrored(made_points(side)), back);
}

static Phase phase_of(const Board *board, int lead)
{
    if (!has_contact(board))
        return PHASE_RACE;
    if (rearmost(&board->own) <= POINTS / 2)
        return PHASE_ESCAPED;
    if (rearmost(&board->opp) <= POINTS / 2)
        return PHASE_OPPONENT_ESCAPED;
    if (board->opp.at[BAR] > 0)
        return PHASE_ATTACKING;
    return lead > 0 ? PHASE_AHEAD : PHASE_BEHIND;
}

void compute_plain_features(const Board *board, Features *features)
{
    int16_t *values = features->values;
    int own_pips = describe_side(&board->own, &board->opp, values);
    int opp_pips = describe_side(&board->opp, &board->own, values + FEATURES_PER_SIDE);

    /* The spread of a race grows as the root of its length. Being on roll counts as four pips. */
    float lead = (float)(opp_pips - own_pips - 4) / sqrtf((float)(own_pips + opp_pips + 1));
    values[FEATURE_LEAD] = (int16_t)(CLAMP(lead, -15, 15) * VALUE_SCALE / 2);
    values[FEATURE_IS_RACE] = scaled(!has_contact(board), 1);
    memset(values + FEATURES, 0, (MAX_FEATURES - FEATURES) * sizeof *values);
    features->phase = phase_of(board, opp_pips - own_pips);
}

void compute_features(const Board *board, Features *features)
{
    compute_plain_features(board, features);
    look_through_windows(&board->own, &board->opp, features->patterns);
    look_through_windows(&board->opp, &board->own, features->patterns + ACTIVE_PATTERNS / 2);
    for (int i = 0; i < ACTIVE_PATTERNS; i++)
        features->patterns[i] += i * WINDOW_PATTERNS;
}
