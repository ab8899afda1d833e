#include "study/rolls.h"

#include "base/common.h"
#include "eval/answer.h"

/* By the code that `move` uses, so the two always agree. `sign` turns the view round. */
static bool play_each_roll(Searcher *searcher, Position position, const SearchLimits *limits,
                           float sign, RollTable *table, Error *error)
{
    table->mean = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        Answer answer;
        position.dice = ROLLS[roll];
        if (!find_answer(ASK_MOVE, &position, NONE_NAMED, searcher, limits, &answer, error))
            return false;
        table->plays[roll] = answer.ranking->plays[0].play;
        table->equities[roll] = sign * answer.ranking->plays[0].equity;
        table->mean += table->equities[roll] * roll_chance(ROLLS[roll]);
    }
    return true;
}

bool judge_rolls(Searcher *searcher, SearchLimits limits, Rolls *rolls, Error *error)
{
    limits.seconds /= DISTINCT_ROLLS * MAX(rolls->play_count, 1);
    /* Nobody rolls after a pass. */
    rolls->position = rolls->position.offer == OFFER_DOUBLE
                          ? position_after_take(&rolls->position)
                          : position_without_offer(&rolls->position);
    if (rolls->play_count == 0) {
        rolls->position.dice = (Dice){0};
        return play_each_roll(searcher, rolls->position, &limits, 1, rolls->tables, error);
    }
    for (int i = 0; i < rolls->play_count; i++)
        if (!play_each_roll(searcher, position_after(&rolls->position, &rolls->plays[i]), &limits,
                            -1, &rolls->tables[i], error))
            return failed_in(error, "after the play");
    return true;
}
