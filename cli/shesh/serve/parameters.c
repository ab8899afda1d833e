#include "cli/shesh/serve/api.h"

#include "engine/position_text.h"

#include <stdio.h>

/* A pair such as [3, 1] is "3-1", as dice and scores are typed. */
static json_t *as_text(json_t *value)
{
    json_int_t pair[2];
    if (json_is_string(value))
        return json_incref(value);
    if (json_is_boolean(value))
        return json_string(json_is_true(value) ? "yes" : "no");
    if (json_is_number(value))
        return json_sprintf("%.17g", json_number_value(value));
    if (json_unpack(value, "[II!]", &pair[0], &pair[1]) == 0 && pair[0] >= 0 && pair[1] >= 0)
        return json_sprintf("%" JSON_INTEGER_FORMAT "-%" JSON_INTEGER_FORMAT, pair[0], pair[1]);
    return NULL;
}

static bool read_option(const OptionGroup *groups, const char *key, json_t *value,
                        Parameters *parameters, Error *error)
{
    char name[48];
    snprintf(name, sizeof name, "%s", key);
    for (char *underscore; (underscore = strchr(name, '_'));)
        *underscore = '-';
    const Field *field = NULL;
    while (groups->fields && !(field = field_find(groups->fields, name)))
        groups++;
    if (!field)
        return bad_input(error, "unknown key '%.40s'", key);
    json_t *text = as_text(value);
    if (json_array_append_new(parameters->texts, text) != 0)
        return bad_input(error, "'%s' has the wrong type", key);

    Invocation *options = &parameters->options;
    options->options[options->option_count].field = field;
    options->options[options->option_count++].value = json_string_value(text);
    return field_parse(field, json_string_value(text), groups->record, error) ||
           failed_in(error, "%s", key);
}

bool read_parameters(Reader body, const OptionGroup *groups, const char *own_keys,
                     Parameters *parameters, Error *error)
{
    json_error_t cause;
    *parameters = (Parameters){json_loadb(body.data, body.left, 0, &cause), .texts = json_array()};
    if (!json_is_object(parameters->json))
        return bad_input(error, "the body must be a JSON object: %s",
                         parameters->json ? "it is a list" : cause.text);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (parameters->json, key, value) {
        char word[48];
        snprintf(word, sizeof word, " %s ", key);
        if (!json_is_null(value) && !strstr(own_keys, word) &&
            !read_option(groups, key, value, parameters, error))
            return false;
    }
    return true;
}

void parameters_free(Parameters *parameters)
{
    json_decref(parameters->json);
    json_decref(parameters->texts);
}

bool read_position(const Parameters *parameters, Position *position, Error *error)
{
    const char *text = json_string_value(json_object_get(parameters->json, "position"));
    json_t *dice = json_object_get(parameters->json, "dice");
    if (!text)
        return bad_input(error, "'position' must be given, as a string");
    if (!position_parse_with_dice(text, position, error))
        return false;
    if (!dice || json_is_null(dice))
        return true;
    json_t *roll = as_text(dice);
    bool ok = roll ? dice_parse(json_string_value(roll), &position->dice, error)
                   : bad_input(error, "'dice' must be like [3, 1] or \"31\"");
    position->offer = OFFER_NONE;
    json_decref(roll);
    return ok;
}
