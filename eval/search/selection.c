#include "eval/search/selection.h"

#include "base/common.h"
#include "base/tally.h"
#include "eval/search/tunables.h"

#include <assert.h>
#include <math.h>

float volatility_between(const JudgedPlay *before, const JudgedPlay *after, int count)
{
    Tally changes = {0};
    for (int i = 0; i < MIN(count, PLAYS_FOR_VOLATILITY); i++)
        tally_add(&changes, after[i].equity - before[i].equity);
    return count > 1 ? (float)sqrt(tally_variance(&changes)) : 0;
}

static float spread_of(const ErrorModel *model, const Board *board, float gap, float volatility)
{
    return (has_contact(board) ? model->base_in_contact : model->base_in_race) +
           model->slope * gap + SPREAD_BY_VOLATILITY * volatility;
}

/* The expected gain from searching a play that is `gap` behind: the mean of max(change − gap, 0).
 * For a normal change, that is spread × φ(z) − gap × (1 − Φ(z)), where z = gap / spread. */
static float normal_gain(float gap, float spread)
{
    float z = gap / spread;
    return spread * expf(-z * z / 2) / sqrtf(2 * (float)M_PI) - gap * erfcf(z / sqrtf(2)) / 2;
}

/* The same for Laplace's distribution. It fits the later plies, at which most gaps hardly change
 * and a few change a lot. */
static float laplace_gain(float gap, float spread)
{
    return spread * expf(-gap / spread) / 2;
}

int plays_to_deepen(const Board *board, const JudgedPlay *plays, int count, float volatility,
                    int plies, int last_ply)
{
    const ErrorModel *model = plies > 1      ? &BEFORE_LATER_PLY
                              : last_ply > 1 ? &BEFORE_FIRST_PLY
                                             : &BEFORE_ONLY_PLY;
    int kept = 1;
    for (; kept < MIN(count, model->most_plays); kept++) {
        float gap = plays[0].equity - plays[kept].equity;
        float spread = spread_of(model, board, gap, volatility);
        if ((plies > 1 ? laplace_gain : normal_gain)(gap, spread) < model->price)
            break;
    }
    return kept;
}

static float forecast(const JudgedPlay *play, const Preview *preview)
{
    float equity = play->equity;
    for (int roll = 0; roll < PREVIEWS; roll++)
        equity += PREVIEW_WEIGHT * preview->change[roll] / PREVIEWS;
    return equity;
}

static float disagreement(const Preview *first, const Preview *second)
{
    float squares = 0;
    for (int roll = 0; roll < PREVIEWS; roll++) {
        float difference = first->change[roll] - second->change[roll];
        squares += difference * difference;
    }
    return sqrtf(squares / PREVIEWS);
}

int keep_plays_to_finish(const Board *board, Ranking *ranking, const Preview *previews, int count,
                         float volatility)
{
    assert(count <= MOST_DEEPENED && count <= ranking->count);
    const JudgedPlay *plays = ranking->plays;
    int leader = 0;
    for (int i = 1; i < count; i++)
        if (forecast(&plays[i], &previews[i]) > forecast(&plays[leader], &previews[leader]))
            leader = i;
    float lead = forecast(&plays[leader], &previews[leader]);
    int kept = 1;
    for (int i = 1; i < count; i++) {
        float before =
            spread_of(&BEFORE_LATER_PLY, board, plays[0].equity - plays[i].equity, volatility);
        float spread = LEAST_SPREAD + SPREAD_LEFT * before +
                       SPREAD_BY_DISAGREEMENT * disagreement(&previews[i], &previews[leader]);
        float gap = lead - forecast(&plays[i], &previews[i]);
        if (i == leader || laplace_gain(gap, spread) >= PRICE_OF_FINISHING)
            kept = include_play(board, ranking, kept, &plays[i].play);
    }
    return kept;
}
