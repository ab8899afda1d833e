/* A program that reads "move XGID", "double XGID" or "take XGID", and answers in a line of JSON. */
#include "apps/arena/bot_spec.h"

#include "base/common.h"
#include "base/os/process.h"
#include "base/os/socket.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    Bot bot;
    Child child;
    Line line;
} ExecBot;

/* Returns the answer's value for `key`, which the caller releases, or NULL. */
static json_t *ask(Bot *bot, const char *verb, const char *key, const Position *position,
                   Error *error)
{
    Line *line = &((ExecBot *)bot)->line;
    char text[MAX_LINE];
    snprintf(text, sizeof text, "%s %s", verb, xgid(position).text);
    if (!line_send(line, text, error) || !line_receive(line, text, error))
        return NULL;
    json_t *answer = json_loads(text, 0, NULL);
    json_t *value = json_incref(json_object_get(answer, key));
    json_decref(answer);
    bool is_play = strcmp(key, "play") == 0;
    if (is_play ? json_is_string(value) : json_is_boolean(value))
        return value;
    json_decref(value);
    failed(error, "it answered '%.80s', not {\"%s\": %s}", text, key,
           is_play ? "\"8/5 6/5\"" : "true or false");
    return NULL;
}

static bool play(Bot *bot, const Position *position, Play *play, Error *error)
{
    json_t *value = ask(bot, "move", "play", position, error);
    const char *text = json_string_value(value);
    bool ok = text && (play_parse(text, &position->board, position->dice, play, error) ||
                       failed_in(error, "its play '%.80s' is illegal", text));
    json_decref(value);
    return ok;
}

static bool doubles(Bot *bot, const Position *position, bool *doubles, Error *error)
{
    json_t *value = ask(bot, "double", "double", position, error);
    *doubles = json_is_true(value);
    return value; /* true and false are constants, with nothing to release */
}

static bool answer(Bot *bot, const Position *position, ActionKind *answer, Error *error)
{
    json_t *value = ask(bot, "take", "take", position, error);
    *answer = json_is_true(value) ? ACTION_TAKE : ACTION_PASS;
    return value;
}

static void destroy(Bot *bot)
{
    child_stop(&((ExecBot *)bot)->child);
    free(bot);
}

Bot *exec_bot_create(const BotSpec *spec, Error *error)
{
    ExecBot *self = allocate(1, sizeof *self);
    if (self ? !child_start(&self->child, spec->target, error) : !out_of_memory(error)) {
        free(self);
        return NULL;
    }
    self->bot = (Bot){play, doubles, answer, destroy};
    self->line =
        (Line){self->child.socket, spec->timeout, .cancelled = spec->strength.limits.cancelled};
    return &self->bot;
}
