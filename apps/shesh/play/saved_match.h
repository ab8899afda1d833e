/* The file that a match is kept in as it goes. */
#pragma once

#include "apps/support/client.h"

typedef struct {
    Path path;        /* empty until there is one */
    bool is_fallback; /* the person named none */
    Lock lock;        /* so that two games never share it */
} SavedMatch;

/* Checks the file, and from then on keeps the match there. With `is_resumed`, it holds the match.
 */
bool saved_match_claim(SavedMatch *saved, const char *path, bool is_resumed, bool overwrite,
                       Error *error);

/* Without a file, it makes one in the person's state folder. */
bool saved_match_write(SavedMatch *saved, const json_t *game, Error *error);

void saved_match_close(SavedMatch *saved);
