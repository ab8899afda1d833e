#include "train/games/rivals.h"

#include <assert.h>

static const float PART_PAYOFFS[EQUITY_PARTS][RESULTS] = {
    [PART_WINS] = {1, 1, 1, -1, -1, -1},
    [PART_GAMMONS_WON] = {[WIN_GAMMON] = 1, [WIN_BACKGAMMON] = 2},
    [PART_GAMMONS_LOST] = {[LOSE_GAMMON] = 1, [LOSE_BACKGAMMON] = 2},
};

int choose_rival(Actor *actor, int best)
{
    int count = actor->count;
    assert(count >= 2);
    Play *favourite = &actor->candidates[count];
    Filter only_the_top = {.count = 1, .margin = 0};
    if (random_below(&actor->random, 2) &&
        shortlist_plays(actor->evaluator, &actor->legal, only_the_top, MONEY_PRICES, favourite) ==
            1)
        for (int i = 0; i < count - 1; i++)
            if (i != best && memcmp(&actor->candidates[i], favourite, sizeof *favourite) == 0)
                return i;
    return (best + 1 + random_below(&actor->random, count - 1)) % count;
}

void describe_rivals(const Actor *actor, const Board *board, int best, int rival, Example *example)
{
    const Encoding *encoding = &actor->options.student->encoding;
    Board after = board_after(board, &actor->candidates[best]);
    encode_board(encoding, &after, &example->best);
    after = board_after(board, &actor->candidates[rival]);
    encode_board(encoding, &after, &example->rival);
    for (int part = 0; part < EQUITY_PARTS; part++)
        example->rival_minus_best[part] =
            expected_payoff(actor->evaluations[rival].chances[HEAD_MONEY], PART_PAYOFFS[part]) -
            expected_payoff(actor->evaluations[best].chances[HEAD_MONEY], PART_PAYOFFS[part]);
}
