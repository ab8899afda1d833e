#include "eval/chances.h"

#include "base/common.h"

#include <assert.h>
#include <math.h>

/* How many rolls a side needs for some goal in a race, with the best luck and the worst. */
typedef struct {
    int fewest, most;
} Rolls;

enum { MOST_ROLLS_WITH_MISSES = 4 }; /* the tests check it against the one-sided table */

static int divide_up(int amount, int unit)
{
    return (amount + unit - 1) / unit;
}

/* To bring every checker down to `line`, and then perhaps make one more move. */
static Rolls rolls_to_reach(const Side *side, int line, bool one_more)
{
    int distance = 0;
    int odd = 0;
    int crossovers = one_more;
    FOR_EACH_POINT (point, occupied(side) & ~below(line + 1)) {
        distance += side->at[point] * (point - line);
        odd += side->at[point] * ((point - line) % 2);
        crossovers += side->at[point] * divide_up(point - line, HOME_POINTS);
    }
    /* A double makes four crossovers. The worst roll is 2-1, and a 2 wastes a pip on an odd
     * distance that no 1 evens out. */
    return (Rolls){.fewest = divide_up(crossovers, 4),
                   .most = MAX(divide_up(distance, 3), divide_up(distance + odd, 4))};
}

/* The sizes of win that a race still allows a side. `head_start` is 1 if the loser rolls first. */
static ResultSet race_wins(Rolls winner, const Side *loser, Rolls loser_done, int head_start,
                           Triple triple)
{
    Rolls allowed = {.fewest = winner.fewest - 1 + head_start,
                     .most = winner.most - 1 + head_start};
    if (loser_done.most <= allowed.fewest)
        return 0;
    if (loser->at[OFF] > 0)
        return 1U << WIN_SINGLE;

    /* Even with every checker home, dice that fall on empty points can miss for a while. */
    Rolls first_off = rolls_to_reach(loser, HOME_POINTS, true);
    first_off.most += (occupied(loser) & HOME) == HOME ? 1 : MOST_ROLLS_WITH_MISSES;
    int safe_line = triple == TRIPLE_OFF ? BAR : lowest(triple_zone(triple)) - 1;
    Rolls escape = rolls_to_reach(loser, safe_line, false);
    bool single = first_off.fewest <= allowed.most;
    bool gammon = first_off.most > allowed.fewest && escape.fewest <= allowed.most;
    bool backgammon = escape.most > allowed.fewest;
    return single << WIN_SINGLE | gammon << WIN_GAMMON | backgammon << WIN_BACKGAMMON;
}

static ResultSet contact_wins(const Side *loser, Triple triple)
{
    int sizes = loser->at[OFF] > 0 ? SINGLE : triple == TRIPLE_OFF ? GAMMON : BACKGAMMON;
    return (1U << sizes) - 1;
}

ResultSet possible_results(const Board *after, Triple triple)
{
    const Side *own = &after->own;
    const Side *opp = &after->opp;
    if (own->at[OFF] == CHECKERS)
        return 1U << (WIN_SINGLE + win_size(opp, triple) - SINGLE);
    if (opp->at[OFF] == CHECKERS)
        return 1U << (LOSE_SINGLE + win_size(own, triple) - SINGLE);
    if (has_contact(after))
        return contact_wins(opp, triple) | contact_wins(own, triple) << LOSE_SINGLE;

    Rolls own_done = rolls_to_reach(own, OFF, false);
    Rolls opp_done = rolls_to_reach(opp, OFF, false);
    return race_wins(own_done, opp, opp_done, 1, triple) |
           race_wins(opp_done, own, own_done, 0, triple) << LOSE_SINGLE;
}

double chance_of(Chances chances, ResultSet results)
{
    double total = 0;
    for (int result = 0; result < RESULTS; result++)
        total += results >> result & 1 ? chances.chance[result] : 0;
    return MIN(total, 1);
}

Chances chances_normalised(Chances weights, ResultSet possible)
{
    float total = 0;
    for (int result = 0; result < RESULTS; result++) {
        float *weight = &weights.chance[result];
        *weight = possible >> result & 1 ? MAX(*weight, NEARLY_IMPOSSIBLE) : 0;
        total += *weight;
    }
    for (int result = 0; result < RESULTS; result++)
        weights.chance[result] /= total;
    return weights;
}

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

static const float LEAST_EXPONENT = -64;

/* e to the x, for x from LEAST_EXPONENT to 0, within 4 parts in a million. Unlike expf() it is four
 * at a time, and the same to the last bit on every machine.
 *
 *     e^x = 2^n × e^r, where n = round(x / ln 2) and r = x − n ln 2
 *
 * `whole` is n + 127, which is the exponent field of the float 2^n. e^r is its Taylor series. */
static Floats exponential(Floats x)
{
    const float log2_e = 1.442695F;
    const float ln_2 = 0.6931472F;
    Floats exponent = x * log2_e + 127.5F;
    Ints whole = __builtin_convertvector(exponent, Ints);
    Floats r = x - (__builtin_convertvector(whole, Floats) - 127) * ln_2;
    Floats series = 1 + r * (1 + r * (1.0F / 2 + r * (1.0F / 6 + r * (1.0F / 24 + r / 120))));
    return series * (Floats)(whole << 23);
}

/* In each lane, `a` if all of the mask's bits are set, and `b` if none is. */
static Floats choose(Ints mask, Floats a, Floats b)
{
    return (Floats)((mask & (Ints)a) | (~mask & (Ints)b));
}

static Floats larger(Floats a, Floats b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

enum { SOFTMAX_LANES = sizeof(Floats) / sizeof(float) };

static void softmax_in_lanes(const Softmax *lanes[SOFTMAX_LANES])
{
    const Floats zero = {0};
    const Ints possible = {(int)lanes[0]->possible, (int)lanes[1]->possible,
                           (int)lanes[2]->possible, (int)lanes[3]->possible};
    Floats weights[RESULTS];
    Ints is_possible[RESULTS];
    Floats top = zero - INFINITY;
#pragma GCC unroll 6
    for (int result = 0; result < RESULTS; result++) {
        Floats logits = {lanes[0]->logits[result], lanes[1]->logits[result],
                         lanes[2]->logits[result], lanes[3]->logits[result]};
        is_possible[result] = (possible & 1 << result) > 0;
        weights[result] = choose(is_possible[result], logits, zero - INFINITY);
        top = larger(top, weights[result]);
    }
    Floats total = zero;
#pragma GCC unroll 6
    for (int result = 0; result < RESULTS; result++) {
        Floats weight = exponential(larger(weights[result] - top, zero + LEAST_EXPONENT));
        weights[result] =
            choose(is_possible[result], larger(weight, zero + NEARLY_IMPOSSIBLE), zero);
        total += weights[result];
    }
#pragma GCC unroll 6
    for (int result = 0; result < RESULTS; result++) {
        Floats shares = weights[result] / total;
        for (int lane = 0; lane < SOFTMAX_LANES; lane++)
            lanes[lane]->chances->chance[result] = shares[lane];
    }
}

void run_softmaxes(Softmax *softmaxes, int count)
{
    for (int first = 0; first < count; first += SOFTMAX_LANES) {
        const Softmax *lanes[SOFTMAX_LANES];
        for (int lane = 0; lane < SOFTMAX_LANES; lane++) /* spare lanes repeat the last */
            lanes[lane] = &softmaxes[MIN(first + lane, count - 1)];
        softmax_in_lanes(lanes);
    }
}

Chances chances_softmax(const float logits[RESULTS], ResultSet possible)
{
    assert(possible != 0);
    Chances chances;
    run_softmaxes(&(Softmax){logits, possible, &chances}, 1);
    return chances;
}
