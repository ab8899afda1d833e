#include "eval/search/selection.h"

#include "base/common.h"
#include "base/tally.h"

#include <math.h>

enum { LEADERS = 6 };

/* Each die twice, and no doubles, which cost the most and weigh the least. */
const Dice PREVIEWED_ROLLS[PREVIEWS] = {{2, 1}, {5, 3}, {6, 4}, {4, 2}, {6, 5}, {3, 1}};

/* The figures below were fitted to how the gaps between plays move with depth. A price is the gain
 * in equity that pays for judging one more play. */
typedef struct {
    float in_contact, in_race, by_gap, price;
    int most;
} Doubt;

/* Unlike plays, which are far apart at a glance, move further than like ones. */
static const Doubt BEFORE_ONLY_PLY = {0.016F, 0.003F, 0.2F, 5e-4F, 6};
static const Doubt BEFORE_FIRST_PLY = {0.016F, 0.006F, 0.2F, 3e-5F, MOST_DEEPENED};
static const Doubt BEFORE_LATER_PLY = {0.002F, 0.002F, 0.04F, 3e-5F, 8};

/* A position that one ply moved is moved by the next. */
static const float SPREAD_BY_MOVEMENT = 0.45F;

/* The previewed rolls foretell this much of the rest, and less surely where they disagree. */
static const float FORETOLD = 0.63F;
static const float LEAST_SPREAD = 3e-4F, SPREAD_LEFT = 0.22F, SPREAD_BY_DISAGREEMENT = 0.13F;
static const float PRICE_OF_FINISHING = 1.5e-4F;

float movement_between(const JudgedPlay *before, const JudgedPlay *after, int count)
{
    Tally moves = {0};
    for (int i = 0; i < MIN(count, LEADERS); i++)
        tally_add(&moves, after[i].equity - before[i].equity);
    return count > 1 ? (float)sqrt(tally_variance(&moves)) : 0;
}

static float spread_of(const Doubt *doubt, const Board *board, float gap, float movement)
{
    return (has_contact(board) ? doubt->in_contact : doubt->in_race) + doubt->by_gap * gap +
           SPREAD_BY_MOVEMENT * movement;
}

/* The mean of what a play would win by, if its gap moves by a normal amount. */
static float normal_gain(float gap, float spread)
{
    float z = gap / spread;
    return spread * expf(-z * z / 2) / sqrtf(2 * (float)M_PI) - gap * erfcf(z / sqrtf(2)) / 2;
}

/* Past the first ply most gaps hardly move and a few move far, as in Laplace's distribution. */
static float laplace_gain(float gap, float spread)
{
    return spread * expf(-gap / spread) / 2;
}

int plays_worth_deepening(const Board *board, const JudgedPlay *plays, int count, float movement,
                          int plies, int last_ply)
{
    const Doubt *doubt = plies > 1      ? &BEFORE_LATER_PLY
                         : last_ply > 1 ? &BEFORE_FIRST_PLY
                                        : &BEFORE_ONLY_PLY;
    int worthy = 1;
    for (; worthy < MIN(count, doubt->most); worthy++) {
        float gap = plays[0].equity - plays[worthy].equity;
        float spread = spread_of(doubt, board, gap, movement);
        if ((plies > 1 ? laplace_gain : normal_gain)(gap, spread) < doubt->price)
            break;
    }
    return worthy;
}

static float forecast(const JudgedPlay *play, const Preview *preview)
{
    float equity = play->equity;
    for (int roll = 0; roll < PREVIEWS; roll++)
        equity += FORETOLD * preview->rise[roll] / PREVIEWS;
    return equity;
}

static float disagreement(const Preview *first, const Preview *second)
{
    float squares = 0;
    for (int roll = 0; roll < PREVIEWS; roll++) {
        float difference = first->rise[roll] - second->rise[roll];
        squares += difference * difference;
    }
    return sqrtf(squares / PREVIEWS);
}

int keep_worth_finishing(const Board *board, Ranking *ranking, const Preview *previews, int count,
                         float movement)
{
    const JudgedPlay *plays = ranking->plays;
    int leader = 0;
    for (int i = 1; i < count; i++)
        if (forecast(&plays[i], &previews[i]) > forecast(&plays[leader], &previews[leader]))
            leader = i;
    float lead = forecast(&plays[leader], &previews[leader]);
    int kept = 1;
    for (int i = 1; i < count; i++) {
        float before =
            spread_of(&BEFORE_LATER_PLY, board, plays[0].equity - plays[i].equity, movement);
        float spread = LEAST_SPREAD + SPREAD_LEFT * before +
                       SPREAD_BY_DISAGREEMENT * disagreement(&previews[i], &previews[leader]);
        float gap = lead - forecast(&plays[i], &previews[i]);
        if (i == leader || laplace_gain(gap, spread) >= PRICE_OF_FINISHING)
            kept = include_play(board, ranking, kept, &plays[i].play);
    }
    return kept;
}
