/* move, cube, eval, legal and show. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "api/views/board_svg.h"
#include "base/text.h"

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

json_t *answer_query(Request *request, Error *error)
{
    const Settings *settings = &request->settings;
    Question question = question_of(request->scope);
    SearchLimits limits = search_limits(settings);
    Position position;
    Answer answer;
    int top = 0;
    if (!parse_top(settings->output.top, &top, error) || !read_position(request, &position, error))
        return NULL;
    if (needs_searcher(question))
        engine_check_rules(request->engine, position.rules);
    if (settings->output.scores)
        return answer_scores(request, &position, error);
    if (!find_answer(question, &position, request->searcher, &limits, &answer, error))
        return NULL;

    json_t *json = answer_json(&answer, top);
    if (settings->output.svg) {
        draw_board(&request->page.text, &answer.position, NULL, NULL);
        set_text(json, "svg", buffer_text(&request->page.text));
        say(&request->page, "\n");
    } else if (settings->output.text) {
        write_answer(&request->page, &answer, top);
    }
    return json;
}
