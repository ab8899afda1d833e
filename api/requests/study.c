/* profile, quiz and renew, which read summaries, and decision, which judges one choice. */
#include "api/requests/request.h"

#include "base/common.h"
#include "base/os/calendar.h"
#include "study/json/json.h"
#include "study/views/anki.h"
#include "study/views/text.h"

typedef struct {
    TextList players;
    FilterOptions filter;
    int top, action;
    int today; /* in days since 1970 */
    bool html, anki;
    TextList play;
} StudyOptions;

#define AT(member) offsetof(StudyOptions, member)

static const Field CAREER_FIELDS[] = {
    {"player", FIELD_TEXTS, AT(players),
     .help = "NAME: if left out, whoever played most; repeat it to join names"},
    {"top", FIELD_INT, AT(top), "only so many of the costliest mistakes", .high = 1e6},
    {0},
};

static const Field DECISION_FIELDS[] = {
    {"play", FIELD_TEXTS, .offset = AT(play)},
    {"action", FIELD_WORD, AT(action), .words = CUBE_ACTION_NAMES},
    {0},
};

static const Field PROFILE_FIELDS[] = {{"html", FIELD_BOOL, .offset = AT(html)}, {0}};
static const Field QUIZ_FIELDS[] = {{"anki", FIELD_BOOL, .offset = AT(anki)}, {0}};
static const Field DATE_FIELDS[] = {{"today", FIELD_INT, AT(today), .high = 1e6}, {0}};

static const OptionGroup FILTER_OPTIONS = {"Filters, which combine", FILTER_FIELDS, IN_REQUEST,
                                           AT(filter)};

static const StudyOptions *options_of(const Request *request)
{
    return request->options;
}

static bool check_filter(const Request *request, Error *error)
{
    return filter_parse(&options_of(request)->filter, &(CareerFilter){0}, error);
}

static void warn_of_omissions(const Request *request, const Career *career)
{
    if (career->undated > 0)
        add_warning(request, "matches that have no date are left out: %d", career->undated);
    if (career->outdated > 0)
        add_warning(request,
                    "summaries that are too old for this filter are left out: %d; make them again "
                    "with 'summary' or 'renew'",
                    career->outdated);
}

/* Reads `matches`, `player` and the filters, and leaves the answer to `describe`. */
static json_t *answer_career(Request *request, bool needs_totals,
                             json_t *(*describe)(Request *, const Career *, Error *), Error *error)
{
    const json_t *matches = request_key(request, "matches");
    int count = (int)json_array_size(matches);
    Summary *summaries = allocate(count, sizeof *summaries);
    FREED_BY(career_free) Career career = {0};
    CareerQuery query = {.names = options_of(request)->players, .needs_totals = needs_totals};
    bool ok = (summaries || out_of_memory(error)) &&
              filter_parse(&options_of(request)->filter, &query.filter, error) &&
              (count > 0 || bad_input(error, "'matches' must be a list of what 'summary' answers"));
    int read = 0;
    for (; ok && read < count; read++)
        ok = summary_from_json(json_array_get(matches, read), &summaries[read], error) ||
             failed_in(error, "match %d is not an answer to 'summary'", read + 1);
    ok = ok && career_find(summaries, count, &query, &career, error);
    warn_of_omissions(request, &career);
    json_t *answer = ok ? describe(request, &career, error) : NULL;
    for (int i = 0; i < read; i++)
        summary_free(&summaries[i]);
    free(summaries);
    return answer;
}

static int today(const Request *request)
{
    return was_asked(request, "today") ? options_of(request)->today : local_day();
}

static json_t *describe_profile(Request *request, const Career *career, Error *error)
{
    int mistakes = MIN(options_of(request)->top, listed_mistake_count(career));
    FREED_BY(profile_free) Profile profile;
    if (!profile_make(career, &profile, error))
        return NULL;
    json_auto_t *answer = profile_json(&profile, mistakes);
    write_profile(&request->page, &profile, mistakes);
    SearchLimits limits = search_limits(&request->settings);
    if (!options_of(request)->html ||
        add_profile_report(answer, career, mistakes, request->searcher, &limits, error))
        return json_incref(answer);
    return NULL;
}

/* Only the page's diagrams are judged here, so without them a setting of the search would be lost.
 */
static bool check_search_settings(const Request *request, Error *error)
{
    for (const Field *field = SEARCH_SETTINGS; field->name; field++)
        if (was_asked(request, field->name) && !options_of(request)->html)
            return bad_input(error, "the summaries are judged already: give '%s' to 'summary'",
                             field->name);
    return true;
}

static json_t *answer_profile(Request *request, Error *error)
{
    return check_search_settings(request, error)
               ? answer_career(request, true, describe_profile, error)
               : NULL;
}

static Memory memory_from_json(const json_t *json)
{
    return (Memory){
        .was_asked = json, .streak = count_in(json, "streak"), .due = count_in(json, "due")};
}

static json_t *due_cards_json(const Request *request, Deck *deck)
{
    const json_t *memories = request_key(request, "memories");
    for (Card *card = deck->cards; card < deck->cards + deck->count; card++)
        card->memory =
            memory_from_json(json_object_get(memories, card->played->mistake->xgid.text));
    deck_keep_due(deck, today(request));
    return JSON_LIST(i, deck->count, played_mistake_json(deck->cards[i].played));
}

static json_t *describe_quiz(Request *request, const Career *career, Error *error)
{
    FREED_BY(deck_free) Deck deck;
    if (!deck_make(career, &deck, error))
        return NULL;
    if (was_asked(request, "top"))
        deck.count = MIN(deck.count, options_of(request)->top);
    int total = deck.count;
    json_t *answer = NULL;
    FREED_BY(buffer_free) Buffer anki = {0};
    if (!options_of(request)->anki || write_anki_deck(&deck, career->player, &anki, error))
        answer = json_pack("{ss si so ss*}", "player", career->player, "total", total, "cards",
                           due_cards_json(request, &deck), "anki", anki.data);
    return answer;
}

static json_t *answer_quiz(Request *request, Error *error)
{
    return answer_career(request, false, describe_quiz, error);
}

static json_t *answer_renew(Request *request, Error *error)
{
    FREED_BY(summary_free) Summary summary;
    if (summary_from_analysis(request_key(request, "analysis"), &summary, error))
        return summary_json(&summary);
    return null_because(
        failed_in(error, "'analysis' must be an answer to 'analyze' with its summary"));
}

static json_t *answer_decision(Request *request, Error *error)
{
    Position position;
    Grade grade;
    Play play;
    NamedPlays named = {.plays = &play};
    ActionKind action = options_of(request)->action;
    SearchLimits limits = search_limits(&request->settings);
    if (!read_position(request, &position, error) || !position_check_playable(&position, error) ||
        !read_named_plays(&options_of(request)->play, &position, 1, &play, &named.count, error) ||
        !grade_choice(request->searcher, &limits, &position, named,
                      was_asked(request, "action") ? &action : NULL, &grade, error))
        return NULL;
    engine_check_rules(request->engine, position.rules);
    json_t *answer = grade_json(&grade);
    bool is_right = !is_mistake(&grade);
    if (was_asked(request, "play") || was_asked(request, "action")) {
        set_bool(answer, "right", is_right);
        Memory memory = memory_after(memory_from_json(request_key(request, "memory")), is_right,
                                     today(request));
        json_object_set_new(answer, "memory",
                            json_pack("{si si}", "streak", memory.streak, "due", memory.due));
    }
    write_choices(&request->page, &grade);
    return answer;
}

const RequestKind PROFILE_REQUEST = {
    .name = "profile",
    .answer = answer_profile,
    .check = check_filter,
    .needs_engine = true,
    .keys = {"matches"},
    .options = {&(OptionGroup){"Profile", CAREER_FIELDS}, &(OptionGroup){"Profile", PROFILE_FIELDS},
                &FILTER_OPTIONS, &TEXT_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(StudyOptions, .top = 10, .filter.decision = ANY_DECISION),
    .http = {.largest_body = SUMMARIES_BODY},
};

const RequestKind QUIZ_REQUEST = {
    .name = "quiz",
    .answer = answer_quiz,
    .check = check_filter,
    .keys = {"matches", "memories"},
    .options = {&(OptionGroup){"Quiz", CAREER_FIELDS}, &(OptionGroup){"Quiz", QUIZ_FIELDS},
                &(OptionGroup){"Quiz", DATE_FIELDS}, &FILTER_OPTIONS},
    OWN_OPTIONS(StudyOptions, .filter.decision = ANY_DECISION),
    .http = {.largest_body = SUMMARIES_BODY},
};

const RequestKind RENEW_REQUEST = {
    .name = "renew",
    .answer = answer_renew,
    .keys = {"analysis"},
    .http = {.largest_body = SUMMARIES_BODY},
};

const RequestKind DECISION_REQUEST = {
    .name = "decision",
    .answer = answer_decision,
    .needs_engine = true,
    .keys = {POSITION_KEYS, "memory"},
    .options = {&(OptionGroup){"Decision", DECISION_FIELDS},
                &(OptionGroup){"Decision", DATE_FIELDS}, &TEXT_OPTIONS, POSITION_OPTIONS,
                JUDGEMENT_OPTIONS},
    OWN_OPTIONS(StudyOptions, .top = 0),
    .http = {.largest_body = QUERY_BODY},
};
