/* Practice on a player's own mistakes. A card's memory is its `streak` of right answers, and the
 * day when it is `due` again. */
#pragma once

#include "api/study/career.h"

/* Each position once, the costliest first. */
json_t *list_cards(const Career *career);

/* Those that are due: the ones seen before, and then the new. `memories` is keyed by XGID. */
json_t *due_cards(const json_t *cards, const json_t *memories, int today);

/* `memory` is NULL for a new card. */
json_t *memory_after(const json_t *memory, bool is_right, int today);

/* As a text file that Anki imports. */
bool write_anki_deck(const json_t *cards, const char *player, Buffer *out, Error *error);
