/* Finding a request's options in its descriptor, and setting them. */
#include "api/requests/request.h"

#include <assert.h>

bool is_among(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

static void add_name(const char *names[MAX_NAMES], const char *name)
{
    int place = 0;
    while (names[place] && strcmp(names[place], name) != 0)
        place++;
    assert(place + 1 < MAX_NAMES);
    names[place] = name;
}

Option find_option(const RequestKind *kind, const char *name)
{
    for (const OptionGroup *const *group = kind->options; *group; group++) {
        const Field *field = field_find((*group)->fields, name);
        if (field)
            return (Option){*group, field};
    }
    return (Option){0};
}

static void *record_of(Request *request, const OptionGroup *group)
{
    return (char *)(group->home == IN_REQUEST ? request->options : &request->settings) +
           group->offset;
}

static void mark_given(Request *request, Option option)
{
    if (option.group->home != IN_ENGINE)
        add_name(request->asked, option.field->name);
    if (option.group->home != IN_REQUEST)
        add_name(request->settings.given, option.field->name);
}

bool set_option(Request *request, Option option, const char *text, Error *error)
{
    Field field = *option.field;
    if (is_among((const char *[]){"plies", "cube-plies", "early-plies", NULL}, field.name))
        field.high = request->settings.engine.max_plies;
    mark_given(request, option);
    return field_parse(&field, text, record_of(request, option.group), error);
}

Request *request_create(const RequestKind *kind, shesh_engine *engine, const Request *prepared,
                        Error *error)
{
    Request *request = malloc(sizeof *request + kind->size);
    if (!request)
        return null_because(out_of_memory(error));
    *request = (Request){.kind = kind,
                         .engine = engine,
                         .searcher = engine ? engine->searcher : NULL,
                         .settings = prepared ? prepared->settings
                                     : engine ? engine->settings
                                              : settings_default(),
                         .options = request + 1,
                         .warnings = json_array()};
    if (engine) {
        request->settings.engine = engine->settings.engine;
        request->settings.limits.cancelled = &engine->cancelled;
    }
    bool is_prepared = prepared && prepared->kind == kind;
    if (is_prepared)
        memcpy(request->asked, prepared->asked, sizeof request->asked);
    if (kind->size > 0)
        memcpy(request->options, is_prepared ? prepared->options : kind->defaults, kind->size);
    return request;
}

void request_destroy(Request *request)
{
    if (request) {
        buffer_free(&request->page.text);
        json_decref(request->warnings);
    }
    free(request);
}

int request_list_options(Request *prepared, FieldGroup groups[MAX_OPTION_GROUPS])
{
    int count = 0;
    for (const OptionGroup *group; (group = prepared->kind->options[count]); count++)
        groups[count] = (FieldGroup){group->title, group->fields, record_of(prepared, group)};
    return count;
}

bool request_mark_given(Request *prepared, const Field *field)
{
    Option option = find_option(prepared->kind, field->name);
    if (option.field == field)
        mark_given(prepared, option);
    return option.field == field;
}

void request_share_settings(Request *prepared, const Request *from)
{
    prepared->settings = from->settings;
}

void request_set_seed(Request *prepared, int64_t seed)
{
    prepared->settings.seed = seed;
    add_name(prepared->settings.given, "seed");
}

bool request_set_limits(Request *prepared, int max_plies, double max_seconds, Error *error)
{
    prepared->settings.engine.max_plies = max_plies;
    prepared->settings.engine.max_seconds = max_seconds;
    return prepared->settings.limits.plies <= max_plies ||
           bad_input(error, "--plies must be from 0 to %d here", max_plies);
}
