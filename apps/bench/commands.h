#pragma once

#include "apps/support/command.h"

extern const Command SPEED_COMMAND, PERFT_COMMAND, SCORE_COMMAND, POSITIONS_COMMAND;
extern const Command EXPORT_COMMAND, FIT_CUBE_COMMAND, CHECK_CUBE_COMMAND, GAPS_COMMAND;
extern const Command FIT_LEVELS_COMMAND, FIT_SEARCH_COMMAND;
extern const Command RATE_COMMAND, YARDSTICK_COMMAND;
