/* profile and quiz, which read summaries, and decision, which judges one choice. */
#include "api/requests/request.h"

#include "api/study/profile.h"
#include "api/study/quiz.h"
#include "base/common.h"

#include <time.h>

static bool find_career(const Request *request, Career *career, Error *error)
{
    return career_find(request_key(request, "matches"), request->settings.study.player, career,
                       error);
}

static int today(const Settings *settings)
{
    struct tm now;
    localtime_r(&(time_t){time(NULL)}, &now);
    return has_setting(settings, "today") ? settings->study.today : (int)(timegm(&now) / 86400);
}

static json_t *describe_profile(Request *request, const Career *career)
{
    const Settings *settings = &request->settings;
    json_t *profile = profile_json(career, settings->output.mistakes);
    write_profile(&request->page, profile);
    if (settings->output.html) {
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
    static const char *const NAMES[] = {"plies", "time", "deep", "breadth", "no-tables"};
    for (int i = 0; i < COUNT_OF(NAMES) && !request->settings.output.html; i++)
        if (request_key(request, NAMES[i]))
            return bad_input(error, "the summaries are judged already: give '%s' to 'summary'",
                             NAMES[i]);
    return true;
}

json_t *answer_profile(Request *request, Error *error)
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
    const Settings *settings = &request->settings;
    json_t *cards = list_cards(career);
    json_t *answer = NULL;
    Buffer deck = {0};
    if (has_setting(settings, "top"))
        shortened(cards, settings->output.mistakes);
    if (!settings->study.anki || write_anki_deck(cards, career->player, &deck, error))
        answer = json_pack("{ss si so ss*}", "player", career->player, "total",
                           (int)json_array_size(cards), "cards",
                           due_cards(cards, request_key(request, "memories"), today(settings)),
                           "anki", deck.data);
    buffer_free(&deck);
    json_decref(cards);
    return answer;
}

json_t *answer_quiz(Request *request, Error *error)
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
    ActionKind action = request->settings.study.cube_action;
    bool has_action = request_key(request, "action");
    Play play;
    NamedPlays named = {&play};
    Answer answer;
    if (!read_named_plays(request, position, 1, &play, &named.count, error) ||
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

json_t *answer_decision(Request *request, Error *error)
{
    Position position;
    Grade grade;
    if (!read_position(request, &position, error) || !position_check_playable(&position, error) ||
        !grade_choice(request, &position, &grade, error))
        return NULL;
    engine_check_rules(request->engine, position.rules);
    json_t *answer = grade_json(&grade);
    bool is_right = grade.loss < ERROR_LOSS;
    if (request_key(request, "play") || request_key(request, "action")) {
        set_bool(answer, "right", is_right);
        json_object_set_new(
            answer, "memory",
            memory_after(request_key(request, "memory"), is_right, today(&request->settings)));
    }
    write_choices(&request->page, &grade);
    return answer;
}
