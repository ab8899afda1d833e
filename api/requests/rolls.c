/* rolls: how each of the 21 rolls plays. */
#include "api/requests/request.h"

#include "base/common.h"
#include "study/json/json.h"
#include "study/views/text.h"

static const Field FIELDS[] = {
    {"play", FIELD_TEXTS, .help = "PLAY: the opponent's rolls after it; give two to compare them"},
    {0},
};

static json_t *answer_rolls(Request *request, Error *error)
{
    Rolls rolls = {0};
    if (!check_not_deep(request, error) || !read_position(request, &rolls.position, error) ||
        !position_check_playable(&rolls.position, error) ||
        !read_named_plays(request->options, &rolls.position, COUNT_OF(rolls.plays), rolls.plays,
                          &rolls.play_count, error))
        return NULL;
    engine_check_rules(request->engine, rolls.position.rules);
    if (!judge_rolls(request->searcher, search_limits(&request->settings), &rolls, error))
        return NULL;
    write_heading(&request->page, &rolls.position);
    write_rolls(&request->page, &rolls);
    return rolls_json(&rolls);
}

const RequestKind ROLLS_REQUEST = {
    .name = "rolls",
    .answer = answer_rolls,
    .needs_engine = true,
    .keys = {POSITION_KEYS},
    .options = {&(OptionGroup){"Output", FIELDS}, &TEXT_OPTIONS, POSITION_OPTIONS,
                JUDGEMENT_OPTIONS},
    OWN_OPTIONS(TextList, 0),
    .http = {.largest_body = QUERY_BODY},
};
