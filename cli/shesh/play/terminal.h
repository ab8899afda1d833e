/* Playing in the terminal. */
#pragma once

#include "cli/shesh/sitting.h"

typedef struct {
    Sitting sitting;
    Searcher *searcher;
    Effort advice; /* for hints and the tutor */
    bool tutors, plays_forced;
    char file[MAX_FIELD_TEXT]; /* kept up to date, if named */

    int games_told, actions_told;
    bool has_quit;
} Terminal;

/* Until the match ends, the person quits, or the input does. */
bool play_in_terminal(Terminal *terminal, Error *error);

/* Does what the person typed. Fails, with the reason, if that is not allowed. */
bool obey(Terminal *terminal, char *line, Error *error);

/* A line with editing and history on a terminal. Returns false when the input ends. */
bool ask_line(Terminal *terminal, const char *prompt, char line[MAX_FIELD_TEXT]);

/* From the seed, or asked of the person. */
void throw_dice(Terminal *terminal);
void show_table(const Terminal *terminal);
bool save_sitting(Terminal *terminal, const char *path, Error *error);
