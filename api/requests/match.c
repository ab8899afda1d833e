/* analyze, summary and convert, which read a match file. */
#include "api/requests/request.h"

#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/matches/sgf.h"
#include "engine/formats/situation.h"
#include "study/assumptions.h"
#include "study/cache.h"
#include "study/json/json.h"
#include "study/views/sgf_analysis.h"
#include "study/views/text.h"

enum { FORMAT_MAT, FORMAT_SGF };
static const char *const FORMAT_NAMES[] = {"mat", "sgf", NULL};

typedef struct {
    Rules assumed; /* where the file does not say */
    int top, format;
    bool summary, html, sgf;
} MatchOptions;

#define AT(member) offsetof(MatchOptions, member)

static const Field ASSUMED_FIELDS[] = {
    {"cubeless", FIELD_BOOL, AT(assumed.cubeless), .help = "it was played without the cube"},
    {"max-cube", FIELD_INT, AT(assumed.max_cube), "the cube's limit; 0 for none",
     .high = LARGEST_CUBE},
    {"jacoby", FIELD_BOOL, AT(assumed.jacoby), .help = "for money: the Jacoby rule was in force"},
    {"beavers", FIELD_BOOL, AT(assumed.beavers), .help = "for money: beavers were allowed"},
    {0},
};

static const OptionGroup ASSUMED_OPTIONS = {"For files that do not say", ASSUMED_FIELDS};

static const Field ANALYZE_FIELDS[] = {
    {"top", FIELD_INT, AT(top), "how many mistakes to list", .high = 1e6},
    {"summary", FIELD_BOOL, .offset = AT(summary)},
    {"html", FIELD_BOOL, .offset = AT(html)},
    {"sgf", FIELD_BOOL, .offset = AT(sgf)},
    {0},
};

static const Field CONVERT_FIELDS[] = {
    {"format", FIELD_WORD, AT(format), .words = FORMAT_NAMES},
    {0},
};

static const MatchOptions *options_of(const Request *request)
{
    return request->options;
}

static bool check_assumed_rules(const Request *request, Error *error)
{
    return check_asked_rules(&options_of(request)->assumed, MONEY, error);
}

/* For a warning, which may be one of many from a folder. */
static const char *file_name(const Request *request)
{
    const char *name = text_in(request->json, "file");
    return *name && strcmp(name, "-") != 0 ? name : "the file";
}

static bool read_match(const Request *request, Match *match, Error *error)
{
    if (!request->file.data)
        return bad_input(error, "give a match file, or its text as 'record'");
    if (!match_read(request->file, text_in(request->json, "file"), match, error))
        return false;
    if (match->has_games_past_end)
        add_warning(request, "%s goes on after the match ended with game %d; the rest was not read",
                    file_name(request), match_game_count(match));
    return true;
}

static bool goes_on(void *engine, double share)
{
    return engine_goes_on(engine, share, 0);
}

static void pass_on_warning(void *request, const char *warning)
{
    add_warning(request, "%s", warning);
}

static bool find_analysis(Request *request, Review *review, Error *error)
{
    const Engine *engine = searcher_engine(request->searcher);
    const char *cache = request->settings.engine.cache;
    AnalysisPlan plan = {.limits = search_limits(&request->settings),
                         .threads = request->engine->threads,
                         .goes_on = goes_on,
                         .context = request->engine};
    review->plies = plan.limits.plies;
    if (!*cache)
        return analyse_match(&review->match, engine, &plan, &review->analysis, error);

    Path path = cached_analysis_path(cache, request->engine->net_hash, &review->match, engine,
                                     &plan.limits);
    review->cached_at = path;
    if (load_analysis(&path, &review->analysis))
        return true;
    if (!analyse_match(&review->match, engine, &plan, &review->analysis, error))
        return false;
    if (!folder_make_private(cache, error) || !save_analysis(&path, &review->analysis, error))
        add_warning(request, "analyses cannot be kept in %s", cache);
    return true;
}

static json_t *answer_review(Request *request,
                             json_t *(*describe)(Request *, const Review *, Error *), Error *error)
{
    Review review = {.file = text_in(request->json, "file")};
    Assumptions assumptions = {.rules = options_of(request)->assumed,
                               .gives_max_cube = was_asked(request, "max-cube"),
                               .gives_cubeless = was_asked(request, "cubeless"),
                               .file = file_name(request),
                               .warn = pass_on_warning,
                               .context = request};
    json_t *answer = NULL;
    if (check_assumed_rules(request, error) && read_match(request, &review.match, error)) {
        assume_rules(&assumptions, &review.match);
        engine_check_rules(request->engine, review.match.rules);
        if (find_analysis(request, &review, error)) {
            check_assumptions(&assumptions, &review);
            answer = describe(request, &review, error);
        }
    }
    analysis_free(&review.analysis);
    match_free(&review.match);
    return answer;
}

static json_t *describe_briefly(Request *request, const Review *review, Error *error)
{
    (void)request;
    FREED_BY(summary_free) Summary summary;
    return summarise(review, &summary, error) ? summary_json(&summary) : NULL;
}

static bool add_sgf(json_t *answer, const Request *request, const Review *review, Error *error)
{
    FREED_BY(buffer_free) Buffer sgf = {0};
    bool ok = write_analysed_sgf(review, request->searcher, &sgf, error);
    set_text(answer, "sgf", buffer_text(&sgf));
    if (has_beaver_errors(&review->analysis))
        add_warning(request, "GNU Backgammon does not rate beavers, so its totals of cube errors "
                             "will be lower; the SGF has those errors as marks and comments");
    return ok;
}

static json_t *describe_fully(Request *request, const Review *review, Error *error)
{
    const MatchOptions *options = options_of(request);
    json_auto_t *answer = review_json(review, grade_json);
    if (request->settings.text)
        write_review(&request->page, review, options->top);
    if ((!options->summary ||
         json_object_set_new(answer, "summary", describe_briefly(request, review, error)) == 0) &&
        (!options->sgf || add_sgf(answer, request, review, error)) &&
        (!options->html || add_review_report(answer, review, request->searcher, error)))
        return json_incref(answer);
    return NULL;
}

static json_t *answer_analyze(Request *request, Error *error)
{
    return answer_review(request, describe_fully, error);
}

static json_t *answer_summary(Request *request, Error *error)
{
    return answer_review(request, describe_briefly, error);
}

static void warn_of_losses(Request *request, const Match *match)
{
    if (options_of(request)->format == FORMAT_MAT && match->comments.size > 0)
        add_warning(request, "the comments are left out, as only .sgf can hold them");
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        int lost = 0;
        for (int i = 0; i < game_length(game); i++)
            lost += game_action(game, i)->is_board_lost && is_roll(game_action(game, i));
        Cube cube = game_position_after(game, -1)->cube;
        if (options_of(request)->format == FORMAT_MAT && cube.owner == OWNER_CENTRE &&
            cube.value > 1)
            add_warning(request,
                        "game %d has automatic doubles, which other programs read only from .sgf",
                        number + 1);
        if (lost > 0)
            add_warning(request,
                        "game %d cannot be followed to its end, so its last %d rolls are written "
                        "without plays",
                        number + 1, lost);
    }
}

static json_t *answer_convert(Request *request, Error *error)
{
    FREED_BY(match_free) Match match = {0};
    FREED_BY(buffer_free) Buffer record = {0};
    if (!read_match(request, &match, error))
        return NULL;
    (options_of(request)->format == FORMAT_SGF ? sgf_write : mat_write)(&match, &record);
    warn_of_losses(request, &match);
    if (record.exhausted)
        return null_because(out_of_memory(error));
    return json_pack("{so s[oo] si si}", "record", json_text(record.data), "players",
                     json_text(match.names[0]), json_text(match.names[1]), "match_length",
                     match.length, "games", match_game_count(&match));
}

const RequestKind ANALYZE_REQUEST = {
    .name = "analyze",
    .answer = answer_analyze,
    .check = check_assumed_rules,
    .needs_engine = true,
    .keys = {"record", "file"},
    .options = {&(OptionGroup){"Output", ANALYZE_FIELDS}, &TEXT_OPTIONS, &ASSUMED_OPTIONS,
                JUDGEMENT_OPTIONS},
    OWN_OPTIONS(MatchOptions, .top = 10),
    .http = {.largest_body = MATCH_BODY, .is_slow = true, .takes_file = true},
};

const RequestKind SUMMARY_REQUEST = {
    .name = "summary",
    .answer = answer_summary,
    .check = check_assumed_rules,
    .needs_engine = true,
    .keys = {"record", "file"},
    .options = {&ASSUMED_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(MatchOptions, .top = 0),
    .http = {.largest_body = MATCH_BODY, .is_slow = true, .takes_file = true},
};

const RequestKind CONVERT_REQUEST = {
    .name = "convert",
    .answer = answer_convert,
    .keys = {"record", "file"},
    .options = {&(OptionGroup){"Output", CONVERT_FIELDS}},
    OWN_OPTIONS(MatchOptions, .format = FORMAT_MAT),
};
