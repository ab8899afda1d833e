#include "eval/heads.h"

#include "base/common.h"

#include <math.h>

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

/* The centre and two neighbouring corners make a triangle round any prices. The weights are the
 * barycentric coordinates in it, found along the square's two diagonals. */
Blend blend_for(GammonPrices prices)
{
    float won = CLAMP(prices.won - MONEY_PRICES.won, -1, 1);
    float lost = CLAMP(prices.lost - MONEY_PRICES.lost, -1, 1);
    float both = (won + lost) / 2;
    float lean = (won - lost) / 2;
    return (Blend){{
        [HEAD_MONEY] = MAX(1 - fabsf(both) - fabsf(lean), 0),
        [HEAD_DOUBLE_MATCH_POINT] = MAX(-both, 0),
        [HEAD_GAMMON_GO] = MAX(lean, 0),
        [HEAD_GAMMON_SAVE] = MAX(-lean, 0),
        [HEAD_GAMMONS_DECIDE] = MAX(both, 0),
    }};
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
