#include "eval/heads.h"

#include "base/common.h"

#include <math.h>

static const float HIGHEST_PRICE = 2; /* that a head is trained for */

/* `payoffs` are one side's for a single game, a gammon and a triple. */
static float price_of(const float payoffs[WIN_SIZES], float swing, Triple triple)
{
    float gammon = fabsf(payoffs[WIN_GAMMON] - payoffs[WIN_SINGLE]) / swing;
    float backgammon = fabsf(payoffs[WIN_BACKGAMMON] - payoffs[WIN_SINGLE]) / swing;
    return triple == TRIPLE_ANYWHERE ? MAX(gammon, backgammon / 2) : gammon;
}

GammonPrices prices_of_payoffs(const float payoffs[RESULTS], Triple triple)
{
    float swing = swing_of(payoffs);
    return (GammonPrices){.won = price_of(payoffs + WIN_SINGLE, swing, triple),
                          .lost = price_of(payoffs + LOSE_SINGLE, swing, triple)};
}

/* How far play has changed at a gammon price, from 0 at no price to 1 at the highest. Most gammons
 * can be saved cheaply, so the first bit of price changes most. */
static float response_to(float price)
{
    /* Against our own rollouts, 1 was too straight and 0.33 a little too curved. A stakes net
     * learns what this blend misses, so changing it calls for training again. */
    const float half_way = 0.4F;
    price = MIN(price, HIGHEST_PRICE);
    return price / (price + half_way) * (HIGHEST_PRICE + half_way) / HIGHEST_PRICE;
}

/* Bilinear interpolation between the four corners. */
static Blend blend_of_corners(GammonPrices prices)
{
    float won = response_to(prices.won);
    float lost = response_to(prices.lost);
    return (Blend){{
        [HEAD_DOUBLE_MATCH_POINT] = (1 - won) * (1 - lost),
        [HEAD_GAMMON_GO] = won * (1 - lost),
        [HEAD_GAMMON_SAVE] = (1 - won) * lost,
        [HEAD_GAMMONS_DECIDE] = won * lost,
    }};
}

/* The money head stands in for as much of the corners' own blend for money as the weights hold. */
Blend blend_for(GammonPrices prices)
{
    Blend blend = blend_of_corners(prices);
    Blend for_money = blend_of_corners(MONEY_PRICES);
    float money = 1;
    for (Head head = HEAD_MONEY + 1; head < BLENDED_HEADS; head++)
        money = MIN(money, blend.weights[head] / for_money.weights[head]);
    for (Head head = HEAD_MONEY + 1; head < BLENDED_HEADS; head++)
        blend.weights[head] = MAX(blend.weights[head] - money * for_money.weights[head], 0);
    blend.weights[HEAD_MONEY] = money;
    return blend;
}

Chances with_triples_like(Chances chances, Chances example)
{
    for (int gammon = WIN_GAMMON; gammon < RESULTS; gammon += WIN_SIZES) {
        int triple = gammon + 1;
        float total = chances.chance[gammon] + chances.chance[triple];
        float share = example.chance[triple] /
                      MAX(example.chance[gammon] + example.chance[triple], NEARLY_IMPOSSIBLE);
        chances.chance[triple] = total * share;
        chances.chance[gammon] = total - chances.chance[triple];
    }
    return chances;
}
