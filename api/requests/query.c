/* move, cube, eval, legal and show. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "engine/formats/notation.h"
#include "study/reasons/answer.h"
#include "study/views/board_svg.h"

enum { MOST_NAMED = 16 };
enum { USUAL_LENGTH = 5, PLAYS_A_SCORE = 3 }; /* of a table of scores */

typedef struct {
    Question question; /* no option, but what tells the five apart */
    int top;
    TextList plays;
    bool scores, svg;
} QueryOptions;

#define AT(member) offsetof(QueryOptions, member)

static const Field MOVE_FIELDS[] = {
    {"top", FIELD_INT, AT(top), "how many plays to list", .low = 1, .high = INT32_MAX,
     .takes_all = true},
    {"play", FIELD_TEXTS, AT(plays),
     .help = "PLAY: judge it as deeply as the best, and say why it is worse; may be repeated"},
    {"scores", FIELD_BOOL, AT(scores), .help = "the best play at every score of a match"},
    {0},
};

static const Field CUBE_FIELDS[] = {
    {"scores", FIELD_BOOL, AT(scores), .help = "the action at every score of a match"},
    {0},
};

static const Field SHOW_FIELDS[] = {
    {"svg", FIELD_BOOL, AT(svg), .help = "draw it as an SVG image"},
    {0},
};

/* The level's play is named too, so that it is judged as deeply as the best. */
static bool name_plays(Request *request, const Position *position, Play *plays, int *count,
                       Error *error)
{
    const QueryOptions *options = request->options;
    bool has_level = has_setting(&request->settings, "level");
    if (!check_question(ASK_MOVE, position, error) ||
        !can_judge(searcher_engine(request->searcher), position, error) ||
        !read_named_plays(&options->plays, position, MOST_NAMED, plays + has_level, count, error))
        return false;
    if (has_level) {
        Strength strength = level_strength(&request->settings);
        plays[0] = choose_noisy_play(request->searcher, position, &strength);
        ++*count;
    }
    return true;
}

static json_t *cell_json(Question question, const Position *position, const Answer *answer,
                         const char *reason)
{
    Score score = position->score;
    json_t *cell =
        answer ? answer_json(answer, (Listing){.top = PLAYS_A_SCORE}) : json_position(position);
    json_object_set_new(cell, "score", json_pack("[ii]", score.own, score.opp));
    json_object_set_new(cell, "away",
                        json_pack("[ii]", score.length - score.own, score.length - score.opp));
    set_bool(cell, "crawford", score.crawford);
    set_number(cell, "margin", cell_of_answer(answer).margin);
    if (!answer) {
        set_text(cell, question == ASK_MOVE ? "play" : "action", NULL);
        set_text(cell, "reason", reason);
    } else if (question == ASK_MOVE) {
        set_text(cell, "play", play_text(&answer->ranking->plays[0].play).text);
    }
    return cell;
}

/* The best play or cube action at every score of a match. */
static json_t *answer_scores(Request *request, Question question, const Position *position,
                             Error *error)
{
    Searcher *searcher = request->searcher;
    SearchLimits limits = search_limits(&request->settings);
    Position scored = *position;
    int length = is_match(position->score) ? position->score.length : USUAL_LENGTH;
    scored.dice = question == ASK_MOVE ? position->dice : (Dice){0};
    scored.score = (Score){.length = length};
    if (was_asked(request, "play") || was_asked(request, "level") ||
        (question == ASK_MOVE && has_setting(&request->settings, "level")))
        return null_because(
            bad_input(error, "--scores shows the best choice alone, without --play or --level"));
    if (!can_judge(searcher_engine(searcher), &scored, error) ||
        !check_question(question, &scored, error))
        return NULL;

    json_t *table = json_position(&scored);
    json_t *cells = json_array();
    ScoreCell shown[MOST_SCORES];
    limits.seconds /= score_count(length);
    for (int i = 0; i < score_count(length); i++) {
        Answer answer;
        Error refusal;
        scored.score = score_in_table(length, i);
        bool ok = find_answer(question, &scored, NONE_NAMED, searcher, &limits, &answer, &refusal);
        const char *reason = question == ASK_CUBE ? why_no_double(&scored) : refusal.message;
        json_t *cell = cell_json(question, &scored, ok ? &answer : NULL, reason);
        shown[i] = cell_of_answer(ok ? &answer : NULL);
        shown[i].best = text_in(cell, question == ASK_MOVE ? "play" : "action");
        json_array_append_new(cells, cell);
    }
    set_integer(table, "match_length", length);
    json_object_set_new(table, "scores", cells);
    write_score_table(&request->page, shown, length);
    return table;
}

/* The level's cube action takes the place of the best one. The equities stay true. */
static void add_levels_cube(Request *request, const Answer *answer, json_t *json)
{
    CubeDecision believed = choose_for_both_sides(request->searcher, &answer->position,
                                                  level_strength(&request->settings));
    set_text(json, "best_action", cube_action_words(&answer->cube));
    add_cube_action_json(json, &believed);
    write_levels_cube(&request->page, level_text(request->settings.level).text, &answer->cube,
                      &believed);
}

static json_t *answer_query(Request *request, Error *error)
{
    const QueryOptions *options = request->options;
    const Settings *settings = &request->settings;
    Question question = options->question;
    SearchLimits limits = search_limits(settings);
    Position position;
    Answer answer;
    Play plays[MOST_NAMED + 1];
    NamedPlays named = {.plays = plays};
    Listing listing = {.top = options->top,
                       .leads_with_named = question == ASK_MOVE && has_setting(settings, "level")};
    if (!read_position(request, &position, error))
        return NULL;
    if (needs_searcher(question))
        engine_check_rules(request->engine, position.rules);
    if (options->scores)
        return answer_scores(request, question, &position, error);
    if ((question == ASK_MOVE && !name_plays(request, &position, plays, &named.count, error)) ||
        !find_answer(question, &position, named, request->searcher, &limits, &answer, error))
        return NULL;

    json_auto_t *json = answer_json(&answer, listing);
    if (options->svg) {
        draw_board(&request->page.text, &answer.position, "On roll", "Opponent");
        set_text(json, "svg", buffer_text(&request->page.text));
        say(&request->page, "\n");
    } else if (settings->text) {
        write_answer(&request->page, &answer, listing);
    }
    if (!explain_answer(request->searcher, &answer, json, &request->page, error))
        return NULL;
    if (question == ASK_CUBE && has_setting(settings, "level"))
        add_levels_cube(request, &answer, json);
    return json_incref(json);
}

const RequestKind MOVE_REQUEST = {
    .name = "move",
    .answer = answer_query,
    .needs_engine = true,
    .keys = {POSITION_KEYS},
    .options = {&(OptionGroup){"Output", MOVE_FIELDS}, &LEVEL_OPTIONS, &SEED_OPTIONS, &TEXT_OPTIONS,
                POSITION_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(QueryOptions, .question = ASK_MOVE, .top = 5),
    .http = {.largest_body = QUERY_BODY},
};

const RequestKind CUBE_REQUEST = {
    .name = "cube",
    .answer = answer_query,
    .needs_engine = true,
    .keys = {POSITION_KEYS},
    .options = {&(OptionGroup){"Output", CUBE_FIELDS}, &LEVEL_OPTIONS, &SEED_OPTIONS, &TEXT_OPTIONS,
                POSITION_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(QueryOptions, .question = ASK_CUBE),
    .http = {.largest_body = QUERY_BODY},
};

const RequestKind EVAL_REQUEST = {
    .name = "eval",
    .answer = answer_query,
    .needs_engine = true,
    .keys = {POSITION_KEYS},
    .options = {&TEXT_OPTIONS, POSITION_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(QueryOptions, .question = ASK_EVAL),
    .http = {.largest_body = QUERY_BODY},
};

const RequestKind LEGAL_REQUEST = {
    .name = "legal",
    .answer = answer_query,
    .keys = {POSITION_KEYS},
    .options = {&TEXT_OPTIONS, POSITION_OPTIONS},
    OWN_OPTIONS(QueryOptions, .question = ASK_LEGAL),
    .http = {.largest_body = QUERY_BODY},
};

const RequestKind SHOW_REQUEST = {
    .name = "show",
    .answer = answer_query,
    .keys = {POSITION_KEYS, "checkers", "swap"},
    .options = {&(OptionGroup){"Output", SHOW_FIELDS}, &TEXT_OPTIONS, POSITION_OPTIONS},
    OWN_OPTIONS(QueryOptions, .question = ASK_SHOW),
    .http = {.largest_body = QUERY_BODY},
};
