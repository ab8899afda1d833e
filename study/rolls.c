#include "study/rolls.h"

#include "eval/answer.h"

/* Each roll is answered as `move` would answer it, so the two always agree. `sign` is -1 if the
 * equities are wanted for the side that is not on roll. */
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

/* Nobody rolls after a pass, so a double that is on offer is taken. */
static void settle_offer(Rolls *rolls)
{
    rolls->position = rolls->position.offer == OFFER_DOUBLE
                          ? position_after_take(&rolls->position)
                          : position_without_offer(&rolls->position);
    if (rolls->play_count == 0)
        rolls->position.dice = (Dice){0};
}

static Position position_of_table(const Rolls *rolls, int table)
{
    return rolls->play_count ? position_after(&rolls->position, &rolls->plays[table])
                             : rolls->position;
}

bool judge_rolls(Searcher *searcher, SearchLimits limits, Rolls *rolls, Error *error)
{
    settle_offer(rolls);
    limits.seconds /= DISTINCT_ROLLS * table_count(rolls);
    for (int i = 0; i < table_count(rolls); i++)
        if (!play_each_roll(searcher, position_of_table(rolls, i), &limits,
                            rolls->play_count ? -1 : 1, &rolls->tables[i], error))
            return rolls->play_count > 0 && failed_in(error, "after the play");
    return true;
}

bool estimate_rolls(Searcher *searcher, int plies, Rolls *rolls)
{
    settle_offer(rolls);
    float sign = rolls->play_count ? -1 : 1;
    for (int i = 0; i < table_count(rolls); i++) {
        Position position = position_of_table(rolls, i);
        RollValues values;
        if (is_finished(&position.board))
            return false;
        value_rolls(searcher, &position, &(SearchLimits){.plies = plies}, &values);
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
            rolls->tables[i].equities[roll] = sign * values.equities[roll];
        rolls->tables[i].mean = sign * values.equities[MEAN_ROLL];
    }
    return true;
}
