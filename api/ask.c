/* The front door: it finds the descriptor of a request, reads its options and calls its handler. */
#include "api/requests/request.h"

#include "base/json/writer.h"
#include "base/os/clock.h"
#include "base/os/locale.h"

extern const RequestKind MOVE_REQUEST, CUBE_REQUEST, EVAL_REQUEST, LEGAL_REQUEST, SHOW_REQUEST,
    ROLLS_REQUEST, STEPS_REQUEST, ROLLOUT_REQUEST, MERGE_REQUEST, DECISION_REQUEST, ANALYZE_REQUEST,
    SUMMARY_REQUEST, PROFILE_REQUEST, QUIZ_REQUEST, RENEW_REQUEST, CONVERT_REQUEST, GAME_REQUEST,
    DICE_REQUEST, INPUTS_REQUEST, MET_REQUEST;

const RequestKind *const REQUEST_KINDS[] = {&MOVE_REQUEST,     &CUBE_REQUEST,    &EVAL_REQUEST,
                                            &LEGAL_REQUEST,    &SHOW_REQUEST,    &ROLLS_REQUEST,
                                            &STEPS_REQUEST,    &ROLLOUT_REQUEST, &MERGE_REQUEST,
                                            &DECISION_REQUEST, &ANALYZE_REQUEST, &SUMMARY_REQUEST,
                                            &PROFILE_REQUEST,  &QUIZ_REQUEST,    &RENEW_REQUEST,
                                            &CONVERT_REQUEST,  &GAME_REQUEST,    &DICE_REQUEST,
                                            &INPUTS_REQUEST,   &MET_REQUEST,     NULL};

const RequestKind *find_request_kind(const char *name)
{
    const RequestKind *const *kind = REQUEST_KINDS;
    while (*kind && strcmp((*kind)->name, name) != 0)
        kind++;
    return *kind;
}

typedef struct {
    shesh_engine *engine;
    const RequestKind *kind;
    const Request *prepared;
    Reader file;
} Call;

static json_t *answer_one(const Call *call, const json_t *json, Error *cause)
{
    Request *request = request_create(call->kind, call->engine, call->prepared, cause);
    if (!request)
        return NULL;
    const json_t *record = json_object_get(json, "record");
    request->file = !call->file.data && json_is_string(record)
                        ? (Reader){json_string_value(record), json_string_length(record)}
                        : call->file;

    json_t *answer = read_request(request, json, cause) ? call->kind->answer(request, cause) : NULL;
    if (call->engine && call->engine->warning.kind != ERROR_NONE)
        json_array_insert_new(request->warnings, 0, json_text(call->engine->warning.message));
    if (answer && json_array_size(request->warnings) > 0)
        json_object_set(answer, "warnings", request->warnings);
    if (answer && request->settings.text)
        set_text(answer, "text", buffer_text(&request->page.text));
    request_destroy(request);
    return answer;
}

/* Answers a list of `positions`. One bad position does not stop the others. */
static json_t *answer_each(Call *call, json_t *json, Error *cause)
{
    const shesh_engine *engine = call->engine;
    json_auto_t *positions = json_incref(json_object_get(json, "positions"));
    json_auto_t *answers = json_array();
    double longest = engine ? engine->settings.engine.max_seconds : 0;
    double began = wall_seconds();
    bool ok = json_is_array(positions) || bad_input(cause, "'positions' must be a list");
    json_object_del(json, "positions");
    call->file = (Reader){0};
    for (size_t i = 0; ok && i < json_array_size(positions) && !(engine && engine->cancelled);
         i++) {
        json_object_set(json, "position", json_array_get(positions, i));
        json_t *answer = answer_one(call, json, cause);
        json_array_append_new(
            answers, answer ? answer : json_pack("{so}", "error", json_text(cause->message)));
        if (longest > 0 && wall_seconds() - began > longest && i + 1 < json_array_size(positions))
            ok = bad_input(cause, "the positions take more than %g seconds: send fewer", longest);
    }
    return ok ? json_pack("{sO}", "answers", answers) : NULL;
}

static json_t *answer_call(Call call, const char *name, json_t *json, Error *cause)
{
    if (!(call.kind = find_request_kind(name)))
        return null_because(bad_input(cause, "there is no request '%.40s'", name));
    if (call.kind->needs_engine && !call.engine)
        return null_because(bad_input(cause, "'%s' needs an engine", name));
    if (json_object_get(json, "positions") && is_among(call.kind->keys, "position"))
        return answer_each(&call, json, cause);
    return answer_one(&call, json, cause);
}

json_t *ask_prepared(shesh_engine *engine, const char *name, const Request *prepared, json_t *keys,
                     Reader file, shesh_error *error)
{
    Error cause;
    Call call = {.engine = engine, .prepared = prepared, .file = file};
    json_auto_t *answer =
        !engine || engine_enter(engine, &cause) ? answer_call(call, name, keys, &cause) : NULL;
    return engine_leave(engine, answer, &cause, error) == SHESH_OK ? json_incref(answer) : NULL;
}

static json_t *parse_body(const char *text, Error *cause)
{
    json_error_t problem;
    json_auto_t *json = json_loads(text ? text : "{}", 0, &problem);
    if (json_is_object(json))
        return json_incref(json);
    return null_because(bad_input(cause, "the body must be a JSON object: %s",
                                  json ? "it is a list" : problem.text));
}

shesh_status shesh_ask(shesh_engine *engine, const char *request, const char *json,
                       const void *file, size_t file_size, char **answer, shesh_error *error)
{
    Error cause;
    HostLocale host = enter_plain_locale();
    Call call = {.engine = engine, .file = {file, file_size}};
    json_auto_t *keys = NULL;
    json_t *value = NULL;
    if ((!engine || engine_enter(engine, &cause)) && is_given(request, &cause) &&
        is_given(answer, &cause) && (keys = parse_body(json, &cause)))
        value = answer_call(call, request, keys, &cause);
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
