#include "api/requests/request.h"

#include "api/views/answer.h"
#include "api/views/rolls.h"
#include "base/common.h"

json_t *answer_rolls(Request *request, Error *error)
{
    Rolls rolls = {0};
    if (!check_not_deep(request, error) || !read_position(request, &rolls.position, error) ||
        !position_check_playable(&rolls.position, error) ||
        !read_named_plays(request, &rolls.position, COUNT_OF(rolls.plays), rolls.plays,
                          &rolls.play_count, error))
        return NULL;
    engine_check_rules(request->engine, rolls.position.rules);
    if (!judge_rolls(request->searcher, search_limits(&request->settings), &rolls, error))
        return NULL;
    write_heading(&request->page, &rolls.position);
    write_rolls(&request->page, &rolls);
    return rolls_json(&rolls);
}
