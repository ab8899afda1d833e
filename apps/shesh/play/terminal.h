/* Playing in the terminal. */
#pragma once

#include "apps/shesh/play/saved_match.h"

typedef struct {
    Client client;
    json_t *game; /* the last answer */
    SavedMatch saved;
    LineReader input;
    bool plays_forced;

    int games_told;
    size_t actions_told;
    bool has_acted, has_quit;
} Terminal;

/* Until the match ends, the person quits, or the input does. */
bool play_in_terminal(Terminal *terminal, Error *error);

/* Sends an action for the game, and takes over `keys`. It asks for real dice, and for the person's
 * word against the tutor's, as they are needed. */
bool act(Terminal *terminal, json_t *keys, Error *error);

/* Does what the person typed. Fails, with the reason, if that is not allowed. */
bool obey(Terminal *terminal, char *line, Error *error);

static inline bool is_in_phase(const Terminal *terminal, const char *phase)
{
    return strcmp(text_in(terminal->game, "phase"), phase) == 0;
}
