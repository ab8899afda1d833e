#include "study/reasons/market.h"

static const SearchLimits NO_LOOK_AHEAD = {.plies = 0};
static const Filter ALL_BUT_THE_HOPELESS = {.count = 24, .margin = 0.3F};
static const float NARROW_LOSS = 0.3F; /* in the equity of the doubled game */

static JudgedPlay best_play(Searcher *searcher, const Position *position, int roll)
{
    Position rolled = position_with_dice(position, ROLLS[roll]);
    return rank_shortlist(searcher, &rolled, &NO_LOOK_AHEAD, ALL_BUT_THE_HOPELESS)->plays[0];
}

/* The opponent is on roll with the doubled cube, and `pass` is the doubler's equity after a pass.
 * Pruned replies are quick to find but a little worse, and so overstate the market losers.
 * Where the market is lost narrowly, a better reply is looked for. */
static RollSet losing_replies(Searcher *searcher, const Position *position, double pass)
{
    RollValues pruned;
    RollSet losing = 0;
    value_rolls(searcher, position, &NO_LOOK_AHEAD, &pruned);
    for (int reply = 0; reply < DISTINCT_ROLLS; reply++) {
        double excess = -pruned.equities[reply] - pass;
        if (excess > 0 && excess < NARROW_LOSS)
            excess = -best_play(searcher, position, reply).equity - pass;
        losing |= excess > 0 ? only(reply) : 0;
    }
    return losing;
}

MarketLosers find_market_losers(Searcher *searcher, const Position *position)
{
    /* What a pass is worth, in the equity of the doubled game. */
    Position taken = position_after_take(position);
    Stakes now;
    Stakes doubled;
    stakes_of(position, searcher_engine(searcher)->met, &now);
    stakes_of(&taken, searcher_engine(searcher)->met, &doubled);
    double pass = stakes_equity(&doubled, stakes_absolute(&now, 1));

    MarketLosers losers = {0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        Play play = best_play(searcher, position, roll).play;
        Position next = position_after(&taken, &play);
        losers.replies[roll] =
            is_finished(&next.board) ? THROWS : throws_in(losing_replies(searcher, &next, pass));
    }
    return losers;
}

float chance_of_losing_market(const MarketLosers *losers, RollSet rolls)
{
    float chance = 0;
    FOR_EACH_ROLL (roll, rolls)
        chance += roll_chance(ROLLS[roll]) * (float)losers->replies[roll] / THROWS;
    return chance;
}
