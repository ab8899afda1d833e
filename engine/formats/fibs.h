/* The `board:` line of FIBS, which GNU Backgammon's external-player protocol also uses. */
#pragma once

#include "engine/position.h"

enum { MAX_FIBS_LINE = 1024 };

typedef struct {
    char text[MAX_FIBS_LINE];
} FibsLine;

/* With the side on roll as the first player, and positive. */
FibsLine fibs_line(const Position *position);

bool fibs_parse(const char *text, Position *position, Error *error);
