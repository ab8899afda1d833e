#include "cli/shesh/serve/api.h"

#include "base/clock.h"
#include "base/common.h"
#include "cli/shesh/analyze/review.h"
#include "cli/shesh/query/views.h"
#include "cli/support/table_options.h"
#include "records/match_file.h"

enum { QUERY_BODY = 64 << 10, RECORD_BODY = 512 << 10, MATCH_BODY = 4 << 20 };
static const double LONGEST_ANALYSIS = 60;

typedef struct {
    int plies;
    char top[MAX_FIELD_TEXT];
} Depth;

static const Field DEPTH_FIELDS[] = {
    {"plies", FIELD_INT, offsetof(Depth, plies), .high = MAX_SERVED_PLIES},
    {"top", FIELD_TEXT, .offset = offsetof(Depth, top)},
    {0},
};

static json_t *answer_question(const Request *request, Question question, Error *error)
{
    Depth depth = {request->effort.plies, "5"};
    Situation situation;
    Rules rules;
    OptionGroup groups[] = {
        {"", DEPTH_FIELDS, &depth}, situation_options(&situation), rules_options(&rules), {0}};
    Parameters parameters;
    Position position;
    Effort effort = request->effort;
    Answer answer;
    int top = 0;
    bool ok = read_parameters(request->body, groups, " position dice ", &parameters, error) &&
              read_position(&parameters, &position, error) && parse_top(depth.top, &top, error) &&
              apply_to_position(&parameters.options, &position, error);
    parameters_free(&parameters);
    effort.plies = depth.plies;
    return ok && find_answer(question, &position, request->searcher, &effort, &answer, error)
               ? answer_json(&answer, top)
               : NULL;
}

static json_t *answer_move(const Request *request, Error *error)
{
    return answer_question(request, ASK_MOVE, error);
}

static json_t *answer_cube(const Request *request, Error *error)
{
    return answer_question(request, ASK_CUBE, error);
}

static json_t *answer_eval(const Request *request, Error *error)
{
    return answer_question(request, ASK_EVAL, error);
}

static json_t *answer_legal(const Request *request, Error *error)
{
    return answer_question(request, ASK_LEGAL, error);
}

static json_t *answer_show(const Request *request, Error *error)
{
    return answer_question(request, ASK_SHOW, error);
}

typedef struct {
    double deadline;
    const atomic_bool *cancelled;
} Limit;

static bool is_within_limit(void *context, double share)
{
    (void)share;
    const Limit *limit = context;
    return wall_seconds() < limit->deadline && !*limit->cancelled;
}

/* The body is the match file itself. */
static json_t *answer_analyze(const Request *request, Error *error)
{
    Limit limit = {wall_seconds() + LONGEST_ANALYSIS, request->effort.cancelled};
    AnalysisPlan plan = {
        {.plies = MIN(request->effort.plies, 2)}, request->threads, is_within_limit, &limit};
    Review review = {"", .plies = plan.effort.plies};
    bool ok = match_read(request->body, &review.match, error) &&
              analyse_match(&review.match, searcher_knowledge(request->searcher), &plan,
                            &review.analysis, error);
    json_t *answer = ok ? review_json(&review) : NULL;
    analysis_free(&review.analysis);
    match_free(&review.match);
    return answer;
}

static const Route ROUTES[] = {
    {"/api/move", QUERY_BODY, false, answer_move},
    {"/api/cube", QUERY_BODY, false, answer_cube},
    {"/api/eval", QUERY_BODY, false, answer_eval},
    {"/api/legal", QUERY_BODY, false, answer_legal},
    {"/api/show", QUERY_BODY, false, answer_show},
    {"/api/steps", QUERY_BODY, false, answer_steps},
    {"/api/game", RECORD_BODY, false, answer_game},
    {"/api/analyze", MATCH_BODY, true, answer_analyze},
};

const Route *find_route(const char *path)
{
    for (int i = 0; i < COUNT_OF(ROUTES); i++)
        if (strcmp(ROUTES[i].path, path) == 0)
            return &ROUTES[i];
    return NULL;
}
