#include "apps/arena/program_bot.h"

#include <stdlib.h>

static void destroy(Bot *bot)
{
    child_stop(&((ProgramBot *)bot)->child);
    free(bot);
}

Bot *program_bot_create(const BotSpec *spec, size_t size, Error *error)
{
    ProgramBot *self = calloc(1, size);
    if (self ? !child_start(&self->child, spec->target, error) : !out_of_memory(error)) {
        free(self);
        return NULL;
    }
    self->bot.destroy = destroy;
    self->line = (Line){.socket = self->child.socket,
                        .timeout = spec->timeout,
                        .cancelled = spec->strength.limits.cancelled};
    return &self->bot;
}
