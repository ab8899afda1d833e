/* A program that reads "move XGID", "double XGID" or "take XGID", and answers in a line of JSON. */
#include "apps/arena/program_bot.h"
#include "apps/arena/protocol.h"
#include "engine/formats/xgid.h"

#include <jansson.h>
#include <stdio.h>

/* For each decision: the word that asks, and the key and the form of the answer. */
static const struct {
    const char *verb, *key, *example;
} QUESTIONS[] = {
    [STAGE_PLAY] = {.verb = "move", .key = "play", .example = "\"8/5 6/5\""},
    [STAGE_CUBE] = {.verb = "double", .key = "double", .example = "true or false"},
    [STAGE_ANSWER] = {.verb = "take", .key = "take", .example = "true or false"},
};

static bool decide(Bot *bot, const Position *position, Deal deal, Action *action, Error *error)
{
    (void)deal;
    Line *line = &((ProgramBot *)bot)->line;
    Stage stage = position_stage(position);
    char text[MAX_LINE];
    snprintf(text, sizeof text, "%s %s", QUESTIONS[stage].verb, xgid(position).text);
    if (!line_send(line, text, error) || !line_receive(line, text, error))
        return false;

    json_t *answer = json_loads(text, 0, NULL);
    const json_t *value = json_object_get(answer, QUESTIONS[stage].key);
    bool ok = true;
    if (stage == STAGE_PLAY && json_is_string(value))
        ok = protocol_read_reply(json_string_value(value), position, action, error);
    else if (stage == STAGE_CUBE && json_is_boolean(value))
        action->kind = json_is_true(value) ? ACTION_DOUBLE : ACTION_PLAY;
    else if (stage == STAGE_ANSWER && json_is_boolean(value))
        action->kind = json_is_true(value) ? ACTION_TAKE : ACTION_PASS;
    else
        ok = failed(error, "it answered '%.80s', not {\"%s\": %s}", text, QUESTIONS[stage].key,
                    QUESTIONS[stage].example);
    json_decref(answer);
    return ok;
}

Bot *exec_bot_create(const BotSpec *spec, Error *error)
{
    Bot *bot = program_bot_create(spec, sizeof(ProgramBot), error);
    if (bot)
        bot->decide = decide;
    return bot;
}
