/* The latest examples, in a ring. */
#pragma once

#include "train/example.h"

typedef struct {
    Example *examples;
    int capacity;
    int64_t added;
} Replay;

bool replay_create(Replay *replay, int capacity, Error *error);
void replay_free(Replay *replay);
void replay_add(Replay *replay, const Example *examples, int count);

/* One of the latest `window` examples. */
const Example *replay_draw(const Replay *replay, int64_t window, Random *random);
