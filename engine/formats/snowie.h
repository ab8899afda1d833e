/* Snowie's one line of text for a position. */
#pragma once

#include "engine/position.h"

typedef struct {
    char text[256];
} SnowieText;

SnowieText snowie_text(const Position *position);
bool is_snowie_text(const char *text);

/* Anything after the last field is ignored. */
bool snowie_parse(const char *text, Position *position, Error *error);
