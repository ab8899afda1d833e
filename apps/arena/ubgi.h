/* The engine's side of UBGI 0.2, apart from the search. docs/formats.md has the protocol. */
#pragma once

#include "base/buffer.h"
#include "engine/game.h"

/* What `set` changes. */
typedef struct {
    int ply; /* counts from 1 */
    int threads;
    int64_t seed;
    Rules rules;
} UbgiKeys;

typedef struct {
    UbgiKeys keys, defaults;
    Position position; /* as it was sent, and then with its dice */
    bool has_position;
    bool has_quit;
} UbgiState;

/* Obeys a controller's line, and appends any reply. Returns true if that needs a search: then
 * `question` has a play to make, or without dice, a cube that can be turned. */
bool ubgi_obey(UbgiState *state, const char *line, Position *question, Buffer *reply);

/* Appends the answer to such a question. */
void ubgi_answer(const Position *question, const Action *action, Buffer *reply);

/* Appends an error line. The code is bad_command, bad_value, bad_state or unsupported. */
void ubgi_complain(const char *code, const char *detail, Buffer *reply);
