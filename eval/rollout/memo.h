/* What one rollout's trials have worked out, so that others need not. Every trial meets the same
 * few positions in its first turns, short games meet few at all, and a trial of "no double" that
 * doubles later joins that of "double, take". Any number of threads can share a memo. */
#pragma once

#include "eval/search/search.h"

/* The answers so far about one position. They depend on nothing but the key, so whether they are
 * remembered never changes a result. */
typedef struct {
    uint64_t key;
    bool has_cube, has_rolls;
    uint32_t known_plays; /* a bit for each roll */
    CubeDecision cube;
    RollValues rolls;
    Play plays[DISTINCT_ROLLS];
} Notes;

typedef struct Memo Memo;

/* Returns NULL without memory, which serves as a memo that forgets everything. free() it. */
Memo *memo_create(void);

/* `turn` is when a trial meets the position. Notes that are not there come back blank. */
void memo_recall(Memo *memo, uint64_t key, int turn, Notes *notes);
void memo_keep(Memo *memo, int turn, const Notes *notes);
