#include "apps/support/client.h"

#include "api/options.h"

#include <inttypes.h>

const Field WEIGHTS_FIELDS[] = {{"weights", FIELD_TEXT, .help = "FILE: the net, or 'fast'"}, {0}};

bool succeeded(const shesh_error *cause, Error *error)
{
    if (cause->status != SHESH_OK)
        error_set(error, cause->status == SHESH_BAD_INPUT ? ERROR_BAD_INPUT : ERROR_FAILED, "%s",
                  cause->message);
    return cause->status == SHESH_OK;
}

shesh_engine *client_engine(const Client *client, int threads, Error *error)
{
    const Invocation *invocation = client->invocation;
    shesh_engine *engine = NULL;
    shesh_error cause;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRId64, invocation->seed);
    if (shesh_engine_create(client->net, threads, &engine, &cause) == SHESH_OK &&
        (client->request || was_given(invocation, "seed")))
        shesh_engine_set(engine, "seed", seed, &cause);
    for (int i = 0; cause.status == SHESH_OK && i < invocation->option_count; i++) {
        const char *name = invocation->options[i].field->name;
        if (json_is_null(json_object_get(client->settings, name)))
            shesh_engine_set(engine, name, invocation->options[i].value, &cause);
    }
    if (succeeded(&cause, error))
        return engine;
    shesh_engine_destroy(engine);
    return NULL;
}

/* An engine's own settings stand as null, which a request passes over. */
static void gather_settings(Client *client, const FieldGroup *groups)
{
    const Invocation *invocation = client->invocation;
    for (int i = 0; i < invocation->option_count; i++) {
        const Field *field = invocation->options[i].field;
        for (const FieldGroup *group = groups; group->fields; group++)
            if (field_find(group->fields, field->name))
                set_text(client->settings, field->name,
                         is_engine_setting(field->name) ? NULL : invocation->options[i].value);
    }
    json_t *plays = json_array(); /* the one option that may be repeated */
    for (int i = 0; given_value(invocation, "play", i); i++)
        json_array_append_new(plays, json_text(given_value(invocation, "play", i)));
    if (json_array_size(plays) > 0)
        json_object_set(client->settings, "play", plays);
    json_decref(plays);
}

bool client_open(Client *client, Invocation *invocation, const char *request, FieldGroup own,
                 Error *error)
{
    *client = (Client){invocation, request, "default", .settings = json_object(),
                       .warned = json_object()};
    FieldGroup groups[MAX_SETTING_GROUPS + 2] = {own};
    FieldGroup *shared = groups + (own.fields != NULL);
    Settings *defaults = settings_create();
    if (!defaults)
        return out_of_memory(error);
    list_settings(request, defaults, shared);

    FieldGroup *end = shared;
    bool judges = false;
    for (; end->fields; end++)
        judges |= field_find(end->fields, "backend") != NULL;
    if (judges)
        *end = (FieldGroup){end[-1].title, WEIGHTS_FIELDS, client->weights};
    bool ok = read_arguments(invocation, groups, error);
    *end = (FieldGroup){0};
    gather_settings(client, shared);
    free(defaults);
    if (!ok || !judges)
        return ok;

    shesh_error cause;
    shesh_net_open(was_given(invocation, "weights") ? client->weights : NULL, &client->net, &cause);
    return succeeded(&cause, error) &&
           (client->engine = client_engine(client, invocation->threads, error));
}

void client_close(Client *client)
{
    shesh_engine_destroy(client->engine);
    shesh_net_close(client->net);
    json_decref(client->settings);
    json_decref(client->warned);
}

static void warn_once(Client *client, const json_t *warnings)
{
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const char *warning = json_string_value(json_array_get(warnings, i));
        if (!json_object_get(client->warned, warning))
            warn("%s", warning);
        set_bool(client->warned, warning, true);
    }
}

/* Also gives the answer's own line, which the caller releases with shesh_free(). */
static json_t *ask(Client *client, json_t *keys, Reader file, char **line, Error *error)
{
    shesh_error cause;
    json_object_update_missing(keys, client->settings);
    char *request = json_line(keys);
    *line = NULL;
    if (!request) {
        out_of_memory(error);
        return NULL;
    }
    shesh_ask(client->engine, client->request, request, file.data, file.left, line, &cause);
    free(request);
    json_t *answer = succeeded(&cause, error) ? json_loads(*line, 0, NULL) : NULL;
    if (!answer && *line)
        out_of_memory(error);
    warn_once(client, json_object_get(answer, "warnings"));
    return answer;
}

json_t *client_ask(Client *client, json_t *keys, Reader file, Error *error)
{
    char *line = NULL;
    json_t *answer = ask(client, keys, file, &line, error);
    shesh_free(line);
    return answer;
}

json_t *with_text(const Client *client, json_t *keys)
{
    if (!client->invocation->json) {
        set_bool(keys, "text", true);
        set_bool(keys, "color", wants_color());
    }
    return keys;
}

bool client_print(Client *client, json_t *keys, Reader file, Error *error)
{
    char *line = NULL;
    json_t *answer = ask(client, with_text(client, keys), file, &line, error);
    if (answer && client->invocation->json)
        print_json_line(line);
    else if (answer)
        fputs(text_in(answer, "text"), stdout);
    bool ok = answer;
    shesh_free(line);
    json_decref(answer);
    return ok;
}

void print_answer(const Client *client, json_t *answer)
{
    if (client->invocation->json)
        print_json(json_incref(answer));
    else
        fputs(text_in(answer, "text"), stdout);
    json_decref(answer);
}

bool names_position_file(const char *operand)
{
    return strcmp(operand, "start") != 0 && strcmp(operand, "nackgammon") != 0 &&
           file_exists(operand) && !is_folder(operand);
}

json_t *position_keys(const Invocation *invocation, Buffer *file, Error *error)
{
    const char *position = invocation->operand_count > 0 ? invocation->operands[0] : NULL;
    bool is_file = position && names_position_file(position);
    if (is_file && !file_read(position, LARGEST_RECORD, file, error))
        return NULL;
    json_t *keys = json_object();
    char dice[64] = "";
    for (int i = 1; i < invocation->operand_count; i++)
        text_append(dice, sizeof dice, "%s%s", i > 1 ? " " : "", invocation->operands[i]);
    set_text(keys, is_file ? "file" : "position", position);
    set_text(keys, "dice", invocation->operand_count > 1 ? dice : NULL);
    return keys;
}

static int show_progress(void *context, double share, long done)
{
    Watcher *watcher = context;
    progress_show(&watcher->progress, (watcher->part + share) / watcher->parts, watcher->format,
                  done);
    return !*watcher->interrupted;
}

void client_watch(Client *client, Watcher *watcher, const char *format)
{
    *watcher = (Watcher){progress_begin(0), format, catch_interrupts(), .parts = 1};
    shesh_engine_watch(client->engine, show_progress, watcher);
}
