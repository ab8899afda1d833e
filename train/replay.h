/* The latest examples, in a ring. */
#pragma once

#include "train/games/example.h"

typedef struct {
    char *examples; /* only the first `stride` bytes of each are kept */
    size_t stride;
    int capacity;
    int64_t added;
} Replay;

bool replay_create(Replay *replay, int capacity, size_t stride, Error *error);
void replay_free(Replay *replay);
void replay_add(Replay *replay, const Example *examples, int count);

/* Draws from the latest `window` examples. A sibling comes only with the one that it follows. */
void replay_draw(const Replay *replay, int64_t window, Random *random, int count,
                 const Example **drawn);
