/* An engine that speaks the external-player protocol: GNU Backgammon, or any other. */
#include "apps/arena/gnubg.h"
#include "apps/arena/protocol.h"
#include "base/common.h"
#include "base/os/socket.h"

typedef struct {
    Bot bot;
    Child child;
    Line line;
    char reply[MAX_LINE];
} SocketBot;

static const char *ask(Bot *bot, const Position *position, Error *error)
{
    SocketBot *self = (SocketBot *)bot;
    bool ok = line_send(&self->line, protocol_question(position).text, error) &&
              line_receive(&self->line, self->reply, error);
    return ok ? self->reply : NULL;
}

static bool play(Bot *bot, const Position *position, Play *play, Error *error)
{
    const char *reply = ask(bot, position, error);
    return reply && protocol_read_play(reply, position, play, error);
}

static bool doubles(Bot *bot, const Position *position, bool *doubles, Error *error)
{
    const char *reply = ask(bot, position, error);
    return reply && protocol_read_double(reply, doubles, error);
}

static bool answer(Bot *bot, const Position *position, ActionKind *answer, Error *error)
{
    const char *reply = ask(bot, position, error);
    return reply && protocol_read_answer(reply, answer, error);
}

static void destroy(Bot *bot)
{
    SocketBot *self = (SocketBot *)bot;
    socket_close(self->line.socket);
    child_stop(&self->child);
    free(self);
}

Bot *socket_bot_create(const BotSpec *spec, Rules rules, Error *error)
{
    SocketBot *self = allocate(1, sizeof *self);
    if (!self) {
        out_of_memory(error);
        return NULL;
    }
    int socket = spec->kind == BOT_GNUBG ? gnubg_start(&self->child, spec, rules, error)
                                         : tcp_connect(spec->target, spec->timeout, error);
    self->bot = (Bot){play, doubles, answer, destroy};
    self->line = (Line){socket, spec->timeout, .cancelled = spec->strength.limits.cancelled};
    if (socket >= 0)
        return &self->bot;
    destroy(&self->bot);
    return NULL;
}
