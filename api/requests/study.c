/* profile and quiz, which read summaries, and decision, which judges one choice. */
#include "api/requests/request.h"

#include "api/study/profile.h"
#include "api/study/quiz.h"
#include "base/common.h"

#include <time.h>

typedef struct {
    char player[MAX_FIELD_TEXT];
    int top, action;
    int today; /* in days since 1970 */
    bool html, anki;
    TextList play;
} StudyOptions;

#define AT(member) offsetof(StudyOptions, member)

static const Field CAREER_FIELDS[] = {
    {"player", FIELD_TEXT, .offset = AT(player)},
    {"top", FIELD_INT, AT(top), .high = 1e6},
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

static const StudyOptions *options_of(const Request *request)
{
    return request->options;
}

static bool find_career(const Request *request, Career *career, Error *error)
{
    return career_find(request_key(request, "matches"), options_of(request)->player, career, error);
}

static int today(const Request *request)
{
    struct tm now;
    localtime_r(&(time_t){time(NULL)}, &now);
    return was_asked(request, "today") ? options_of(request)->today : (int)(timegm(&now) / 86400);
}

static json_t *describe_profile(Request *request, const Career *career)
{
    const Settings *settings = &request->settings;
    json_t *profile = profile_json(career, options_of(request)->top);
    write_profile(&request->page, profile);
    if (options_of(request)->html) {
        Buffer html = {0};
        SearchLimits limits = search_limits(settings);
        write_profile_html(profile, career, request->searcher, &limits, &html);
        set_text(profile, "html", buffer_text(&html));
        buffer_free(&html);
    }
    return profile;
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
    if (!check_search_settings(request, error))
        return NULL;
    Career career;
    json_t *answer =
        find_career(request, &career, error) ? describe_profile(request, &career) : NULL;
    career_free(&career);
    return answer;
}

static json_t *deal(const Request *request, const Career *career, Error *error)
{
    json_t *cards = list_cards(career);
    json_t *answer = NULL;
    Buffer deck = {0};
    if (was_asked(request, "top"))
        shortened(cards, options_of(request)->top);
    if (!options_of(request)->anki || write_anki_deck(cards, career->player, &deck, error))
        answer = json_pack("{ss si so ss*}", "player", career->player, "total",
                           (int)json_array_size(cards), "cards",
                           due_cards(cards, request_key(request, "memories"), today(request)),
                           "anki", deck.data);
    buffer_free(&deck);
    json_decref(cards);
    return answer;
}

static json_t *answer_quiz(Request *request, Error *error)
{
    Career career;
    json_t *answer = find_career(request, &career, error) ? deal(request, &career, error) : NULL;
    career_free(&career);
    return answer;
}

static bool check_action(const Position *position, ActionKind action, Error *error)
{
    if (is_rolled(position->dice))
        return bad_input(error, "the dice are rolled: give a play");
    if (position->offer != OFFER_DOUBLE)
        return action <= ACTION_DOUBLE || bad_input(error, "there is no double to answer");
    return action == ACTION_TAKE || action == ACTION_PASS ||
           (action == ACTION_BEAVER && may_beaver(position)) ||
           bad_input(error, "answer the double: take or pass");
}

/* Without a `play` or an `action`, the best one stands as the one made. */
static bool grade_choice(const Request *request, const Position *position, Grade *grade,
                         Error *error)
{
    SearchLimits limits = search_limits(&request->settings);
    ActionKind action = options_of(request)->action;
    bool has_action = was_asked(request, "action");
    Play play;
    NamedPlays named = {&play};
    Answer answer;
    if (!read_named_plays(&options_of(request)->play, position, 1, &play, &named.count, error) ||
        (has_action && !check_action(position, action, error)) ||
        !find_answer(is_rolled(position->dice) ? ASK_MOVE : ASK_CUBE, position, named,
                     request->searcher, &limits, &answer, error))
        return false;
    if (answer.ranking) {
        *grade = grade_by_ranking(&answer.stakes, &answer.position, answer.ranking,
                                  named.count ? &play : &answer.ranking->plays[0].play);
        return true;
    }
    if (!has_action)
        action = position->offer == OFFER_DOUBLE ? best_answer(&answer.cube)
                 : should_double(&answer.cube)   ? ACTION_DOUBLE
                                                 : ACTION_PLAY;
    *grade = grade_by_cube(&answer.stakes, &answer.position, &answer.cube, action);
    return true;
}

static json_t *answer_decision(Request *request, Error *error)
{
    Position position;
    Grade grade;
    if (!read_position(request, &position, error) || !position_check_playable(&position, error) ||
        !grade_choice(request, &position, &grade, error))
        return NULL;
    engine_check_rules(request->engine, position.rules);
    json_t *answer = grade_json(&grade);
    bool is_right = grade.loss < ERROR_LOSS;
    if (was_asked(request, "play") || was_asked(request, "action")) {
        set_bool(answer, "right", is_right);
        json_object_set_new(answer, "memory",
                            memory_after(request_key(request, "memory"), is_right, today(request)));
    }
    write_choices(&request->page, &grade);
    return answer;
}

const RequestKind PROFILE_REQUEST = {
    .name = "profile",
    .answer = answer_profile,
    .needs_engine = true,
    .keys = {"matches"},
    .options = {&(OptionGroup){"Profile", CAREER_FIELDS}, &(OptionGroup){"Profile", PROFILE_FIELDS},
                &TEXT_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(StudyOptions, .top = 10),
    .http = {SUMMARIES_BODY},
};

const RequestKind QUIZ_REQUEST = {
    .name = "quiz",
    .answer = answer_quiz,
    .keys = {"matches", "memories"},
    .options = {&(OptionGroup){"Quiz", CAREER_FIELDS}, &(OptionGroup){"Quiz", QUIZ_FIELDS},
                &(OptionGroup){"Quiz", DATE_FIELDS}},
    OWN_OPTIONS(StudyOptions, .top = 0),
    .http = {SUMMARIES_BODY},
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
    .http = {QUERY_BODY},
};
