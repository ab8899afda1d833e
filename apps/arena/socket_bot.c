/* An engine that speaks the external-player protocol: GNU Backgammon, or any other. */
#include "apps/arena/gnubg.h"
#include "apps/arena/protocol.h"
#include "base/common.h"
#include "base/os/socket.h"

typedef struct {
    Bot bot;
    Child child;
    Line line;
} SocketBot;

static bool decide(Bot *bot, const Position *position, Deal deal, Action *action, Error *error)
{
    (void)deal;
    Line *line = &((SocketBot *)bot)->line;
    char reply[MAX_LINE];
    return line_send(line, protocol_question(position).text, error) &&
           line_receive(line, reply, error) && protocol_read_reply(reply, position, action, error);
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
    self->bot = (Bot){.decide = decide, .destroy = destroy};
    self->line = (Line){
        .socket = socket, .timeout = spec->timeout, .cancelled = spec->strength.limits.cancelled};
    if (socket >= 0)
        return &self->bot;
    destroy(&self->bot);
    return NULL;
}
