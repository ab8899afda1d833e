#include "apps/support/client.h"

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
    shesh_engine *engine = NULL;
    shesh_error cause;
    shesh_engine_create(client->net, threads, &engine, &cause);
    if (succeeded(&cause, error) && engine_configure(engine, client->prepared, error))
        return engine;
    shesh_engine_destroy(engine);
    return NULL;
}

/* Without those that it shares with other requests. */
static int list_own_options(Request *prepared, const RequestKind *kind, FieldGroup *groups)
{
    int own = 0;
    for (int i = 0, count = request_list_options(prepared, groups); i < count; i++)
        if (kind->options[i]->home == IN_REQUEST)
            groups[own++] = groups[i];
    memset(groups + own, 0, (MAX_OPTION_GROUPS - own) * sizeof *groups);
    return own;
}

bool client_open(Client *client, Invocation *invocation, const char *request, FieldGroup own,
                 Error *error)
{
    return client_open_both(client, invocation, request, NULL, own, error);
}

bool client_open_both(Client *client, Invocation *invocation, const char *request,
                      const char *follow_up, FieldGroup own, Error *error)
{
    const RequestKind *kind = request ? find_request_kind(request) : &SERVER_DEFAULTS;
    *client = (Client){.invocation = invocation,
                       .request = request,
                       .follow_up_name = follow_up,
                       .weights = "default",
                       .prepared = request_create(kind, NULL, NULL, error),
                       .warned = json_object()};
    if (follow_up)
        client->follow_up = request_create(find_request_kind(follow_up), NULL, NULL, error);
    if (!client->prepared || (follow_up && !client->follow_up))
        return false;
    FieldGroup groups[2 * MAX_OPTION_GROUPS + 3] = {own};
    int count = own.fields != NULL;
    if (follow_up)
        count += list_own_options(client->follow_up, find_request_kind(follow_up), groups + count);
    count += request_list_options(client->prepared, groups + count);
    if (kind->needs_engine)
        groups[count] = (FieldGroup){"Judgement", WEIGHTS_FIELDS, client->weights};
    if (!read_arguments(invocation, groups, error))
        return false;
    for (int i = 0; i < invocation->option_count; i++)
        if (!request_mark_given(client->prepared, invocation->options[i].field) && follow_up)
            request_mark_given(client->follow_up, invocation->options[i].field);
    if (request || was_given(invocation, "seed")) /* a server draws one for each request */
        request_set_seed(client->prepared, invocation->seed);
    if (follow_up)
        request_share_settings(client->follow_up, client->prepared);
    if (!kind->needs_engine)
        return true;

    shesh_error cause;
    shesh_net_open(was_given(invocation, "weights") ? client->weights : NULL, &client->net, &cause);
    return succeeded(&cause, error) &&
           (client->engine = client_engine(client, invocation->threads, error));
}

void client_close(Client *client)
{
    shesh_engine_destroy(client->engine);
    shesh_net_close(client->net);
    request_destroy(client->prepared);
    request_destroy(client->follow_up);
    json_decref(client->warned);
}

void client_warn_once(Client *client, const json_t *warnings)
{
    FOR_EACH_ITEM (item, warnings) {
        const char *warning = json_string_value(item);
        if (!json_object_get(client->warned, warning))
            warn("%s", warning);
        set_bool(client->warned, warning, true);
    }
}

json_t *client_ask(Client *client, json_t *keys, Reader file, Error *error)
{
    shesh_error cause;
    const Request *prepared =
        client->follow_up && strcmp(client->follow_up_name, client->request) == 0
            ? client->follow_up
            : client->prepared;
    json_t *answer = ask_prepared(client->engine, client->request, prepared, keys, file, &cause);
    json_decref(keys);
    client_warn_once(client, json_object_get(answer, "warnings"));
    return succeeded(&cause, error) ? answer : NULL;
}

json_t *with_text(const Client *client, json_t *keys)
{
    if (!client->invocation->json) {
        set_bool(keys, "text", true);
        set_bool(keys, "color", wants_color());
    }
    return keys;
}

bool print_answer(const Client *client, json_t *answer)
{
    if (!answer)
        return false;
    if (client->invocation->json)
        print_json(json_incref(answer));
    else
        fputs(text_in(answer, "text"), stdout);
    json_decref(answer);
    return true;
}

bool names_position_file(const char *operand)
{
    return strcmp(operand, "start") != 0 && strcmp(operand, "nackgammon") != 0 &&
           file_exists(operand) && !is_folder(operand);
}

json_t *ask_about_operands(Client *client, Error *error)
{
    const Invocation *invocation = client->invocation;
    FREED_BY(buffer_free) Buffer file = {0};
    const char *position = invocation->operand_count > 0 ? invocation->operands[0] : NULL;
    bool is_file = position && names_position_file(position);
    if (is_file && !file_read(position, LARGEST_RECORD, &file, error))
        return NULL;
    json_t *keys = json_object();
    char dice[64] = "";
    for (int i = 1; i < invocation->operand_count; i++)
        text_append(dice, sizeof dice, "%s%s", i > 1 ? " " : "", invocation->operands[i]);
    set_text(keys, is_file ? "file" : "position", position);
    set_text(keys, "dice", invocation->operand_count > 1 ? dice : NULL);
    return client_ask(client, with_text(client, keys), (Reader){file.data, file.size}, error);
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
