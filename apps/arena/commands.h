#pragma once

#include "apps/support/command.h"

extern const Command ARENA_COMMAND, MERGE_COMMAND, EXTERNAL_COMMAND, UBGI_COMMAND;
