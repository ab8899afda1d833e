#include "train/replay.h"

#include "base/common.h"

bool replay_create(Replay *replay, int capacity, Error *error)
{
    *replay = (Replay){calloc(capacity, sizeof(Example)), capacity, 0};
    return replay->examples || out_of_memory(error);
}

void replay_free(Replay *replay)
{
    free(replay->examples);
    replay->examples = NULL;
}

void replay_add(Replay *replay, const Example *examples, int count)
{
    for (int i = 0; i < count; i++)
        replay->examples[replay->added++ % replay->capacity] = examples[i];
}

const Example *replay_draw(const Replay *replay, int64_t window, Random *random)
{
    int64_t held = MIN(replay->added, replay->capacity);
    int age = random_below(random, (int)MIN(window, held));
    return &replay->examples[(replay->added - 1 - age) % replay->capacity];
}
