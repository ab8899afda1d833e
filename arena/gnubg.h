/* Running GNU Backgammon as an opponent. */
#pragma once

#include "arena/bot.h"
#include "arena/child.h"

/* Starts the program and returns a socket on which it answers, or -1. */
int gnubg_start(Child *child, const BotSpec *spec, Rules rules, Error *error);
