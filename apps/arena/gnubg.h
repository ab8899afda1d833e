/* Running GNU Backgammon as an opponent. */
#pragma once

#include "apps/arena/bot_spec.h"
#include "base/os/process.h"

/* Starts the program and returns a socket on which it answers, or -1. */
int gnubg_start(Child *child, const BotSpec *spec, Rules rules, Error *error);
