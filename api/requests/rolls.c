/* How each of the 21 rolls plays: now, or for the opponent after one play or two. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "api/views/rolls.h"
#include "base/common.h"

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

json_t *answer_rolls(Request *request, Error *error)
{
    SearchLimits limits = search_limits(&request->settings);
    Position given;
    Rolls rolls = {0};
    if (!read_position(request, &given, error) || !position_check_playable(&given, error))
        return NULL;
    rolls.position = position_without_offer(&given);
    if (!read_named_plays(request, &rolls.position, COUNT_OF(rolls.plays), rolls.plays,
                          &rolls.play_count, error))
        return NULL;
    engine_check_rules(request->engine, given.rules);
    limits.seconds /= DISTINCT_ROLLS * MAX(rolls.play_count, 1);
    if (rolls.play_count == 0) {
        rolls.position.dice = (Dice){0};
        if (!play_each_roll(request->searcher, rolls.position, &limits, 1, rolls.tables, error))
            return NULL;
    }
    for (int i = 0; i < rolls.play_count; i++)
        if (!play_each_roll(request->searcher, position_after(&rolls.position, &rolls.plays[i]),
                            &limits, -1, &rolls.tables[i], error)) {
            failed_in(error, "after the play");
            return NULL;
        }
    write_heading(&request->page, &rolls.position);
    write_rolls(&request->page, &rolls);
    return rolls_json(&rolls);
}
