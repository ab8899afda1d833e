/* The .mat and .txt match files of Jellyfish, GNU Backgammon, XG and the online sites. */
#pragma once

#include "engine/match.h"

void mat_write(const Match *match, Buffer *out);

/* `text` is UTF-8, and is cut up. The match is the caller's to free, even on failure. */
bool mat_read(char *text, Match *match, Error *error);

/* Whether `text` opens with a line such as "Game 1", and then the players and their scores. */
bool mat_begins_game(const char *text);

typedef struct {
    char text[MAX_NAME];
} MatName;

/* Without colons, which readers take for the start of the score. */
MatName name_for_mat(const char *name);
