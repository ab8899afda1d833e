/* An engine that speaks UBGI. It is asked only for plays, as the protocol cannot ask for a take. */
#include "apps/arena/program_bot.h"
#include "apps/arena/protocol.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "base/text.h"
#include "engine/formats/gnubg_id.h"

#include <stdio.h>

/* The keys that we set, if the engine lists them. */
typedef enum { KEY_PLY, KEY_THREADS, KEY_VARIANT, KEY_CUBELESS, KEYS } Key;

static const char *const KEY_NAMES[KEYS] = {[KEY_PLY] = "engine.ply",
                                            [KEY_THREADS] = "engine.threads",
                                            [KEY_VARIANT] = "game.variant",
                                            [KEY_CUBELESS] = "game.cubeless"};

typedef struct {
    ProgramBot program;
    int ply; /* from 1; 0 leaves the depth to the engine */
    bool is_greeted;
    bool lists[KEYS];

    /* The game that the engine was last told of. The two games of a pair differ in the seat. */
    bool is_in_game, is_cubeless;
    uint64_t game;
    int seat;
} UbgiBot;

/* What follows the line's first word, if that is `word`; otherwise NULL. */
static const char *after_word(const char *line, const char *word)
{
    size_t length = strcspn(line, " \t");
    bool is_word = length == strlen(word) && strncmp(line, word, length) == 0;
    return is_word ? line + length + strspn(line + length, " \t") : NULL;
}

/* Whether the line is one that may come before any answer. It notes the keys that are listed. */
static bool read_aside(UbgiBot *self, const char *line)
{
    static const char *const ASIDES[] = {"", "id", "proto", "key", "option", "info"};
    const char *key = after_word(line, "key");
    for (int i = 0; key && i < KEYS; i++)
        self->lists[i] |= after_word(key, KEY_NAMES[i]) != NULL;
    for (int i = 0; i < COUNT_OF(ASIDES); i++)
        if (after_word(line, ASIDES[i]))
            return true;
    return false;
}

/* Reads up to the line that starts with `word`, and keeps the rest of that line. */
static bool await(UbgiBot *self, const char *word, bool forgives_errors, char rest[MAX_LINE],
                  Error *error)
{
    Line *line = &self->program.line;
    char text[MAX_LINE];
    for (double began = wall_seconds(); line_receive(line, text, error);) {
        const char *said = text_trim(text);
        if (after_word(said, word)) {
            snprintf(rest, MAX_LINE, "%s", after_word(said, word));
            return true;
        }
        if (!read_aside(self, said) && !(forgives_errors && after_word(said, "error")))
            return failed(error, "it answered '%.200s', not '%s'", said, word);
        if (line->timeout > 0 && wall_seconds() - began > line->timeout)
            return failed(error, "no '%s' within %g seconds", word, line->timeout);
    }
    return false;
}

/* Sends a command that may have no answer, and waits until the engine has dealt with it. */
static bool tell(UbgiBot *self, const char *command, bool is_optional, Error *error)
{
    Line *line = &self->program.line;
    char rest[MAX_LINE];
    return (line_send(line, command, error) && line_send(line, "isready", error) &&
            await(self, "readyok", is_optional, rest, error)) ||
           failed_in(error, "after '%s'", command);
}

static bool set_if_listed(UbgiBot *self, Key key, const char *value, Error *error)
{
    char command[64];
    snprintf(command, sizeof command, "set %s %s", KEY_NAMES[key], value);
    return !self->lists[key] || tell(self, command, false, error);
}

/* An engine may list its keys with its name or after `keys`, which version 0.1 does not know.
 * It gets one thread, because the arena runs an engine for each of its own. */
static bool greet(UbgiBot *self, Error *error)
{
    char text[MAX_LINE];
    if (!line_send(&self->program.line, "ubgi", error) ||
        !await(self, "ubgiok", false, text, error) || !tell(self, "keys", true, error))
        return false;
    if (self->ply > 0 && !self->lists[KEY_PLY])
        return failed(error, "it does not list the key engine.ply, so it cannot be given plies");
    self->is_greeted = true;
    snprintf(text, sizeof text, "%d", self->ply);
    return (self->ply == 0 || set_if_listed(self, KEY_PLY, text, error)) &&
           set_if_listed(self, KEY_THREADS, "1", error);
}

static bool enter_game(UbgiBot *self, const Position *position, Deal deal, Error *error)
{
    Rules rules = position->rules;
    if (self->is_in_game && self->game == deal.game && self->seat == position->seat &&
        self->is_cubeless == rules.cubeless)
        return true;
    self->is_in_game = true;
    self->game = deal.game;
    self->seat = position->seat;
    self->is_cubeless = rules.cubeless;
    return (rules.variant == VARIANT_STANDARD ||
            set_if_listed(self, KEY_VARIANT, VARIANT_NAMES[rules.variant], error)) &&
           set_if_listed(self, KEY_CUBELESS, rules.cubeless ? "true" : "false", error) &&
           tell(self, "newgame", false, error);
}

/* Many engines read only a Position ID, so the Match ID is added only if it has something to say.
 */
static Id id_to_send(const Position *position)
{
    bool is_plain = !is_match(position->score) && !is_jacoby_in_force(position) &&
                    (position->rules.cubeless || position->cube.owner == OWNER_CENTRE);
    return is_plain ? position_id(&position->board) : gnubg_id(position);
}

static bool decide(Bot *bot, const Position *position, Deal deal, Action *action, Error *error)
{
    UbgiBot *self = (UbgiBot *)bot;
    if (position_stage(position) != STAGE_PLAY)
        return bad_input(error, "UBGI has no question for a take, so it cannot decide on the cube");
    char text[MAX_LINE];
    snprintf(text, sizeof text, "position gnubgid %s\ndice %d %d\ngo chequer",
             id_to_send(position).text, position->dice.high, position->dice.low);
    return (self->is_greeted || greet(self, error)) && enter_game(self, position, deal, error) &&
           line_send(&self->program.line, text, error) &&
           await(self, "bestmove", false, text, error) &&
           protocol_read_reply(strcmp(text, "pass") == 0 ? "" : text, position, action, error);
}

Bot *ubgi_bot_create(const BotSpec *spec, Error *error)
{
    Bot *bot = program_bot_create(spec, sizeof(UbgiBot), error);
    if (!bot)
        return NULL;
    bot->decide = decide;
    ((UbgiBot *)bot)->ply = spec->has_plies ? spec->strength.limits.plies + 1 : 0;
    return bot;
}
