#include "study/reasons/market.h"

/* Pruned replies are a little worse, which at some scores loses the market half as often again. */
static const SearchLimits NO_LOOK_AHEAD = {.plies = 0, .breadth = BREADTH_ALL};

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
        Position rolled = position_with_dice(position, ROLLS[roll]);
        Play play = choose_play(searcher, &rolled, &NO_LOOK_AHEAD);
        Position next = position_after(&taken, &play);
        RollSet losing = ALL_ROLLS;
        if (!is_finished(&next.board)) {
            RollValues replies;
            value_rolls(searcher, &next, &NO_LOOK_AHEAD, &replies);
            for (int reply = 0; reply < DISTINCT_ROLLS; reply++)
                losing &= -replies.equities[reply] > pass ? ALL_ROLLS : ~only(reply);
        }
        losers.replies[roll] = throws_in(losing);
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
