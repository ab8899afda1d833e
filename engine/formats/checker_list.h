/* A board as each side's checkers: "24:2 13:5 8:3 6:5 / bar:1 24:1 13:5 8:3 6:5". */
#pragma once

#include "engine/position.h"

typedef struct {
    char text[256];
} CheckerList;

CheckerList checker_list(const Board *board);

/* It cuts the text up. */
bool checker_list_parse(char *text, Position *position, Error *error);
