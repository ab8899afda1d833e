#include "eval/search/selection.h"

#include "base/common.h"
#include "base/tally.h"

#include <math.h>

enum { LEADERS = 6 };

/* By the ply that comes next; the first row is for a search that ends at one ply. The spreads are
 * those of gaps between plays in self-play positions. `price` is the gain that pays for a play. */
static const struct {
    float spread_in_contact, spread_in_race, price;
    int most;
} PLIES[MAX_PLIES + 1] = {{0.016F, 0.003F, 5e-4F, 6},
                          {0.016F, 0.003F, 2e-5F, 12},
                          {0.005F, 0.001F, 1.8e-4F, 6},
                          {0.005F, 0.001F, 3e-4F, 4},
                          {0.004F, 0.001F, 3e-4F, 3}};

/* A position that one ply moved is moved by the next; and unlike plays, which are far apart at a
 * glance, move further than like ones. */
static const float SPREAD_BY_MOVEMENT = 0.5F, SPREAD_BY_FIRST_GAP = 0.2F;

float movement_between(const JudgedPlay *before, const JudgedPlay *after, int count)
{
    Tally moves = {0};
    for (int i = 0; i < MIN(count, LEADERS); i++)
        tally_add(&moves, after[i].equity - before[i].equity);
    return count > 1 ? (float)sqrt(tally_variance(&moves)) : 0;
}

/* The mean of what a play would win by, if its gap moves by a normal amount. */
static float expected_gain(float gap, float spread)
{
    float z = gap / spread;
    return spread * expf(-z * z / 2) / sqrtf(2 * (float)M_PI) - gap * erfcf(z / sqrtf(2)) / 2;
}

int plays_worth_deepening(const Board *board, const JudgedPlay *plays, int count, float movement,
                          int plies, int last_ply)
{
    int row = last_ply == 1 ? 0 : plies;
    float spread = (has_contact(board) ? PLIES[row].spread_in_contact : PLIES[row].spread_in_race) +
                   SPREAD_BY_MOVEMENT * movement;
    int worthy = 1;
    for (; worthy < MIN(count, PLIES[row].most); worthy++) {
        float gap = plays[0].equity - plays[worthy].equity;
        float widening = plies == 1 ? SPREAD_BY_FIRST_GAP * gap : 0;
        if (expected_gain(gap, spread + widening) < PLIES[row].price)
            break;
    }
    return worthy;
}
