/* move, cube, eval, legal and show. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "base/text.h"
#include "study/views/board_svg.h"

enum { MOST_NAMED = 16 };

static bool parse_top(const char *text, int *top, Error *error)
{
    *top = MAX_PLAYS;
    return strcmp(text, "all") == 0 || parse_int(text, 1, INT32_MAX, top, error) ||
           failed_in(error, "--top takes a number or 'all'");
}

static Question question_of(Scope scope)
{
    return scope == FOR_MOVE    ? ASK_MOVE
           : scope == FOR_CUBE  ? ASK_CUBE
           : scope == FOR_EVAL  ? ASK_EVAL
           : scope == FOR_LEGAL ? ASK_LEGAL
                                : ASK_SHOW;
}

/* The level's play is named too, so that its loss is measured like with like. */
static bool name_plays(Request *request, const Position *position, Play *plays, int *count,
                       Error *error)
{
    bool has_level = has_setting(&request->settings, "level");
    if (!check_question(ASK_MOVE, position, error) ||
        !can_judge(searcher_engine(request->searcher), position, error) ||
        !read_named_plays(request, position, MOST_NAMED, plays + has_level, count, error))
        return false;
    if (has_level) {
        Strength strength = level_strength(&request->settings);
        plays[0] = choose_noisy_play(request->searcher, position, &strength);
        ++*count;
    }
    return true;
}

json_t *answer_query(Request *request, Error *error)
{
    const Settings *settings = &request->settings;
    Question question = question_of(request->scope);
    SearchLimits limits = search_limits(settings);
    Position position;
    Answer answer;
    Play plays[MOST_NAMED + 1];
    NamedPlays named = {plays};
    Listing listing = {.leads_with_named = question == ASK_MOVE && has_setting(settings, "level")};
    if (!parse_top(settings->output.top, &listing.top, error) ||
        !read_position(request, &position, error))
        return NULL;
    if (needs_searcher(question))
        engine_check_rules(request->engine, position.rules);
    if (settings->output.scores)
        return answer_scores(request, question, &position, error);
    if ((question == ASK_MOVE && !name_plays(request, &position, plays, &named.count, error)) ||
        !find_answer(question, &position, named, request->searcher, &limits, &answer, error))
        return NULL;

    json_t *json = answer_json(&answer, listing);
    if (settings->output.svg) {
        draw_board(&request->page.text, &answer.position);
        set_text(json, "svg", buffer_text(&request->page.text));
        say(&request->page, "\n");
    } else if (settings->output.text) {
        write_answer(&request->page, &answer, listing);
    }
    return json;
}
