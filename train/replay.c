#include "train/replay.h"

#include "base/common.h"

#include <assert.h>

bool replay_create(Replay *replay, int capacity, size_t stride, Error *error)
{
    *replay =
        (Replay){.examples = calloc(capacity, stride), .stride = stride, .capacity = capacity};
    return replay->examples || out_of_memory(error);
}

void replay_free(Replay *replay)
{
    free(replay->examples);
    replay->examples = NULL;
}

/* The buffer is a ring. `number` counts all the examples ever added, from 0. */
static void *slot_of(const Replay *replay, int64_t number)
{
    return replay->examples + (size_t)(number % replay->capacity) * replay->stride;
}

void replay_add(Replay *replay, const Example *examples, int count)
{
    for (int i = 0; i < count; i++)
        memcpy(slot_of(replay, replay->added++), &examples[i], replay->stride);
}

static const Example *of_age(const Replay *replay, int age)
{
    return slot_of(replay, replay->added - 1 - age);
}

void replay_draw(const Replay *replay, int64_t window, Random *random, int count,
                 const Example **drawn)
{
    assert(replay->added > 0);
    int ages = (int)MIN(MAX(window, 2), MIN(replay->added, replay->capacity));
    for (int i = 0; i < count;) {
        int age = random_below(random, ages);
        if (of_age(replay, age)->is_sibling)
            continue;
        drawn[i++] = of_age(replay, age);
        if (i < count && age > 0 && of_age(replay, age - 1)->is_sibling)
            drawn[i++] = of_age(replay, age - 1);
    }
}
