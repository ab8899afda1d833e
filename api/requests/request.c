#include "api/requests/request.h"

#include "base/number.h"
#include "engine/formats/matches/position_file.h"
#include "engine/formats/notation.h"
#include "engine/formats/position_text.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    char text[48];
} Name;

static Name respelled(const char *key, char from, char to)
{
    Name name;
    snprintf(name.text, sizeof name.text, "%s", key);
    for (char *at; (at = strchr(name.text, from));)
        *at = to;
    return name;
}

const json_t *request_key(const Request *request, const char *name)
{
    const json_t *value = json_object_get(request->json, name);
    value = value ? value : json_object_get(request->json, respelled(name, '-', '_').text);
    return json_is_null(value) ? NULL : value;
}

json_t *as_typed(const json_t *value)
{
    json_int_t pair[2];
    if (json_is_string(value))
        return json_copy((json_t *)value);
    if (json_is_boolean(value))
        return json_string(json_is_true(value) ? "yes" : "no");
    if (json_is_integer(value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return json_string(real_text(json_real_value(value)).text);
    if (json_unpack((json_t *)value, "[II!]", &pair[0], &pair[1]) == 0 && pair[0] >= 0 &&
        pair[1] >= 0)
        return json_sprintf("%" JSON_INTEGER_FORMAT "-%" JSON_INTEGER_FORMAT, pair[0], pair[1]);
    return NULL;
}

static bool read_setting(Request *request, const char *key, const json_t *value, Error *error)
{
    json_t *text = as_typed(value);
    bool is_known = false;
    bool ok = settings_set(&request->settings, request->scope, respelled(key, '_', '-').text,
                           text ? json_string_value(text) : "", &is_known, error);
    json_decref(text);
    if (!is_known)
        return bad_input(error, "unknown key '%.40s'", key);
    if (!text)
        return bad_input(error, "'%s' has the wrong type", key);
    return ok || failed_in(error, "%s", key);
}

bool read_settings(Request *request, const char *own_keys, Error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)request->json, key, value) {
        Name word;
        snprintf(word.text, sizeof word.text, " %s ", key);
        if (!json_is_null(value) && !strstr(own_keys, word.text) &&
            !read_setting(request, key, value, error))
            return false;
    }
    return true;
}

static bool read_dice(const json_t *dice, Position *position, Error *error)
{
    json_t *roll = as_typed(dice);
    position->dice = (Dice){0};
    bool ok = roll ? strcmp(json_string_value(roll), "none") == 0 ||
                         dice_parse(json_string_value(roll), &position->dice, error)
                   : bad_input(error, "'dice' must be like [3, 1] or \"31\"");
    *position = position_with_dice(position, position->dice);
    json_decref(roll);
    return ok;
}

/* For an editor, which must keep all that it does not change. */
static bool rearrange(const Request *request, Position *position, Error *error)
{
    Position arranged = *position;
    if (request_key(request, "checkers") &&
        !position_parse(text_in(request->json, "checkers"), &arranged, error))
        return failed_in(error, "checkers");
    position->board = arranged.board;
    if (is_true_in(request->json, "swap")) {
        arranged = position_without_offer(position);
        *position = position_flipped(&arranged);
    }
    return true;
}

void warn_if_ambiguous(const Request *request, const Position *parsed)
{
    const Settings *settings = &request->settings;
    if (may_mean_no_cube(parsed) && !has_setting(settings, "cubeless") &&
        !has_setting(settings, "max-cube"))
        add_warning(request, AMBIGUOUS_XGID_WARNING);
}

bool read_position(const Request *request, Position *position, Error *error)
{
    const char *text = json_string_value(request_key(request, "position"));
    const json_t *dice = request_key(request, "dice");
    const char *name = text_in(request->json, "file");
    if (!text && !request->file.data)
        return bad_input(error, "'position' must be given, as a string");
    if (text && !position_parse_with_dice(text, position, error))
        return false;
    if (!text && !position_file_read(request->file, name, position, error))
        return *name && failed_in(error, "%.300s", name);
    warn_if_ambiguous(request, position);
    return rearrange(request, position, error) && (!dice || read_dice(dice, position, error)) &&
           apply_settings(&request->settings, position, error);
}

bool read_named_plays(const Request *request, const Position *position, int most, Play *plays,
                      int *count, Error *error)
{
    const json_t *named = request_key(request, "play");
    *count = json_is_array(named) ? (int)json_array_size(named) : named != NULL;
    if (*count > most)
        return bad_input(error, "at most %d plays can be named together", most);
    if (*count > 0 && !is_rolled(position->dice))
        return bad_input(error, "--play needs dice after the position");
    for (int i = 0; i < *count; i++) {
        const char *text =
            json_string_value(json_is_array(named) ? json_array_get(named, i) : named);
        if (!text)
            return bad_input(error, "'play' has the wrong type");
        if (!play_parse(text, &position->board, position->dice, &plays[i], error))
            return most > 1 && failed_in(error, "--play '%.60s'", text);
    }
    return true;
}

bool check_not_deep(const Request *request, Error *error)
{
    return !request->settings.limits.deep || !request_key(request, "deep") ||
           bad_input(error, "--deep is for move, cube, eval and analyze; give --plies instead");
}

void add_warning(const Request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(request->warnings, json_vsprintf(format, arguments));
    va_end(arguments);
}
