/* The front door. */
#include "api/requests/request.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "base/os/locale.h"

static const struct {
    Scope scope;
    bool needs_engine;
    Handler *answer;
    const char *own_keys;
} KINDS[] = {
    {FOR_MOVE, true, answer_query, " position file dice play "},
    {FOR_CUBE, true, answer_query, " position file dice "},
    {FOR_EVAL, true, answer_query, " position file dice "},
    {FOR_LEGAL, false, answer_query, " position file dice "},
    {FOR_SHOW, false, answer_query, " position file dice checkers swap "},
    {FOR_ROLLS, true, answer_rolls, " position file dice play "},
    {FOR_STEPS, false, answer_steps, " position file dice steps "},
    {FOR_INPUTS, true, answer_inputs, " position "},
    {FOR_ROLLOUT, true, answer_rollout, " position file dice play "},
    {FOR_ANALYZE, true, answer_analyze, " record file "},
    {FOR_SUMMARY, true, answer_summary, " record file "},
    {FOR_PROFILE, true, answer_profile, " matches "},
    {FOR_QUIZ, false, answer_quiz, " matches memories "},
    {FOR_DECISION, true, answer_decision, " position file dice play memory "},
    {FOR_CONVERT, false, answer_convert, " record file "},
    {FOR_GAME, true, answer_game, " record dice from "},
    {FOR_DICE, false, answer_dice, ""},
    {FOR_MET, true, answer_met, ""},
};

static json_t *answer_one(shesh_engine *engine, int kind, const json_t *json, Reader file,
                          Error *cause)
{
    Request request = {KINDS[kind].scope,
                       engine,
                       engine ? engine->searcher : NULL,
                       json,
                       file,
                       engine ? engine->settings : settings_default(),
                       .warnings = json_array()};
    const json_t *record = request_key(&request, "record");
    if (!file.data && json_is_string(record))
        request.file = (Reader){json_string_value(record), json_string_length(record)};

    json_t *answer = NULL;
    if (read_settings(&request, KINDS[kind].own_keys, cause)) {
        request.page.has_color = request.settings.output.color;
        answer = KINDS[kind].answer(&request, cause);
    }
    if (engine && engine->warning.kind != ERROR_NONE)
        json_array_insert_new(request.warnings, 0, json_text(engine->warning.message));
    if (answer && json_array_size(request.warnings) > 0)
        json_object_set(answer, "warnings", request.warnings);
    if (answer && request.settings.output.text)
        set_text(answer, "text", buffer_text(&request.page.text));
    buffer_free(&request.page.text);
    json_decref(request.warnings);
    return answer;
}

/* One bad position does not stop the others. */
static json_t *answer_each(shesh_engine *engine, int kind, json_t *json, Error *cause)
{
    json_t *positions = json_incref(json_object_get(json, "positions"));
    json_t *answers = json_array();
    double longest = engine ? engine->settings.engine.max_seconds : 0;
    double began = wall_seconds();
    bool ok = json_is_array(positions) || bad_input(cause, "'positions' must be a list");
    json_object_del(json, "positions");
    for (size_t i = 0; ok && i < json_array_size(positions) && !(engine && engine->cancelled);
         i++) {
        json_object_set(json, "position", json_array_get(positions, i));
        json_t *answer = answer_one(engine, kind, json, (Reader){0}, cause);
        json_array_append_new(
            answers, answer ? answer : json_pack("{so}", "error", json_text(cause->message)));
        if (longest > 0 && wall_seconds() - began > longest && i + 1 < json_array_size(positions))
            ok = bad_input(cause, "the positions take more than %g seconds: send fewer", longest);
    }
    json_decref(positions);
    if (!ok)
        json_decref(answers);
    return ok ? json_pack("{so}", "answers", answers) : NULL;
}

static json_t *answer_request(shesh_engine *engine, const char *name, const char *text, Reader file,
                              Error *cause)
{
    int kind = 0;
    while (kind < COUNT_OF(KINDS) && KINDS[kind].scope != scope_of(name))
        kind++;
    json_error_t problem;
    json_t *json = json_loads(text, 0, &problem);
    json_t *answer = NULL;
    if (kind == COUNT_OF(KINDS))
        bad_input(cause, "there is no request '%.40s'", name);
    else if (KINDS[kind].needs_engine && !engine)
        bad_input(cause, "'%s' needs an engine", name);
    else if (!json_is_object(json))
        bad_input(cause, "the body must be a JSON object: %s",
                  json ? "it is a list" : problem.text);
    else if (json_object_get(json, "positions") && strstr(KINDS[kind].own_keys, " position "))
        answer = answer_each(engine, kind, json, cause);
    else
        answer = answer_one(engine, kind, json, file, cause);
    json_decref(json);
    return answer;
}

shesh_status shesh_ask(shesh_engine *engine, const char *request, const char *json,
                       const void *file, size_t file_size, char **answer, shesh_error *error)
{
    Error cause;
    HostLocale host = enter_plain_locale();
    json_t *value = NULL;
    if ((!engine || engine_enter(engine, &cause)) && is_given(request, &cause) &&
        is_given(answer, &cause))
        value =
            answer_request(engine, request, json ? json : "{}", (Reader){file, file_size}, &cause);
    char *text = value ? json_line(value) : NULL;
    leave_plain_locale(host);

    shesh_status status =
        engine_leave(engine, value && (text || out_of_memory(&cause)), &cause, error);
    if (status != SHESH_OK)
        free(text);
    if (answer)
        *answer = status == SHESH_OK ? text : NULL;
    return status;
}
