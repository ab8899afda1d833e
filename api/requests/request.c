#include "api/requests/request.h"

#include "base/number.h"
#include "engine/formats/matches/position_file.h"
#include "engine/formats/notation.h"
#include "engine/formats/position_text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

const json_t *request_key(const Request *request, const char *name)
{
    assert(!find_option(request->kind, name).field);
    const json_t *value = json_object_get(request->json, name);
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

static bool read_value(Request *request, Option option, const char *key, const json_t *value,
                       Error *error)
{
    bool is_text = json_is_string(value); /* which is not copied, as a TextList points into it */
    json_auto_t *typed = is_text || option.field->type == FIELD_TEXTS ? NULL : as_typed(value);
    if (!is_text && !typed)
        return bad_input(error, "'%s' has the wrong type", key);
    return set_option(request, option, json_string_value(is_text ? value : typed), error) ||
           failed_in(error, "%s", key);
}

static bool read_option(Request *request, const char *key, const json_t *value, Error *error)
{
    char name[48];
    snprintf(name, sizeof name, "%s", key);
    for (char *underscore; (underscore = strchr(name, '_'));)
        *underscore = '-';
    Option option = find_option(request->kind, name);
    if (!option.field || option.group->home == IN_ENGINE)
        return bad_input(error, "unknown key '%.40s'", key);
    if (option.field->type != FIELD_TEXTS || !json_is_array(value))
        return read_value(request, option, key, value, error);
    FOR_EACH_ITEM (item, value)
        if (!read_value(request, option, key, item, error))
            return false;
    return true;
}

bool read_request(Request *request, const json_t *json, Error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    request->json = json;
    json_object_foreach ((json_t *)json, key, value)
        if (!json_is_null(value) && !is_among(request->kind->keys, key) &&
            !read_option(request, key, value, error))
            return false;
    request->page.has_color = request->settings.color;
    return true;
}

static bool read_dice(const json_t *dice, Position *position, Error *error)
{
    json_auto_t *roll = as_typed(dice);
    position->dice = (Dice){0};
    bool ok = roll ? strcmp(json_string_value(roll), "none") == 0 ||
                         dice_parse(json_string_value(roll), &position->dice, error)
                   : bad_input(error, "'dice' must be like [3, 1] or \"31\"");
    *position = position_with_dice(position, position->dice);
    return ok;
}

/* Applies `checkers` and `swap`, with which an editor changes a position and keeps the rest. */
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

const TextList *asked_turns(const Request *request)
{
    return was_asked(request, "after") ? &request->settings.after : &NO_TURNS;
}

bool read_position(const Request *request, Position *position, Error *error)
{
    const json_t *given = request_key(request, "position");
    char array[512] = "";
    if (json_is_array(given))
        json_dumpb(given, array, sizeof array - 1, JSON_COMPACT);
    const char *text = json_is_array(given) ? array : json_string_value(given);
    const json_t *dice = request_key(request, "dice");
    const char *name = text_in(request->json, "file");
    if (!text && !request->file.data)
        return bad_input(error, "'position' must be given, as a string or a board array");
    if (text && !position_parse_after(text, asked_turns(request), position, error))
        return false;
    if (!text && !position_file_read(request->file, name, position, error))
        return *name && failed_in(error, "%.300s", name);
    warn_if_ambiguous(request, position);
    return (text || make_turns(asked_turns(request), position, error)) &&
           rearrange(request, position, error) && (!dice || read_dice(dice, position, error)) &&
           apply_settings(&request->settings, position, error);
}

bool read_named_plays(const TextList *named, const Position *position, int most, Play *plays,
                      int *count, Error *error)
{
    *count = named->count;
    if (*count > most)
        return bad_input(error, "at most %d plays can be named together", most);
    if (*count > 0 && !is_rolled(position->dice))
        return bad_input(error, "--play needs dice after the position");
    for (int i = 0; i < *count; i++)
        if (!play_parse(named->items[i], &position->board, position->dice, &plays[i], error))
            return most > 1 && failed_in(error, "--play '%.60s'", named->items[i]);
    return true;
}

bool check_not_deep(const Request *request, Error *error)
{
    return !request->settings.limits.deep || !was_asked(request, "deep") ||
           bad_input(error, "--deep is for move, cube, eval and analyze; give --plies instead");
}

void add_warning(const Request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(request->warnings, json_vsprintf(format, arguments));
    va_end(arguments);
}
