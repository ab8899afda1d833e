#include "api/requests/request.h"

#include "api/views/answer.h"
#include "api/views/rolls.h"
#include "base/common.h"

json_t *answer_rolls(Request *request, Error *error)
{
    Position given;
    Rolls rolls = {0};
    if (!read_position(request, &given, error) || !position_check_playable(&given, error))
        return NULL;
    rolls.position = position_without_offer(&given);
    if (!read_named_plays(request, &rolls.position, COUNT_OF(rolls.plays), rolls.plays,
                          &rolls.play_count, error))
        return NULL;
    engine_check_rules(request->engine, given.rules);
    if (!judge_rolls(request->searcher, search_limits(&request->settings), &rolls, error))
        return NULL;
    write_heading(&request->page, &rolls.position);
    write_rolls(&request->page, &rolls);
    return rolls_json(&rolls);
}
