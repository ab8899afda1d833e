/* A bot that is another program, with which we talk on its standard input and output. */
#pragma once

#include "apps/arena/bot_spec.h"
#include "base/os/process.h"
#include "base/os/socket.h"

typedef struct {
    Bot bot;
    Child child;
    Line line;
} ProgramBot;

/* Runs the spec's command. The result is the start of `size` zeroed bytes, so a bot that keeps more
 * begins its own struct with a ProgramBot. The caller sets `decide`. */
Bot *program_bot_create(const BotSpec *spec, size_t size, Error *error);
