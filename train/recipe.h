/* Everything that decides what a run learns, apart from how long it runs. */
#pragma once

#include "eval/net/model.h"
#include "nn/learn/optimiser.h"

typedef struct {
    int64_t seed;
    Rules rules;
    Inputs inputs;
    Architecture architecture;

    bool average_dice;
    double lambda, odd_lambda, score_lambda;
    double siblings;
    int warm_up_games;
    double distil;
    double explore;
    double varied_starts, surprise_starts;

    Method optimiser;
    double rate, weight_decay, sparsity;
    int batch;
    double reuse;
    int replay;
} Recipe;

enum { SHARD = 256, MAX_BATCH = 65536 }; /* a batch is shared out in shards */

extern const Field RECIPE_FIELDS[];

bool recipe_check(const Recipe *recipe, Error *error);

typedef enum { STREAM_WEIGHTS, STREAM_GAME, STREAM_BATCH, STREAM_BLIND_SPOTS } StreamKind;

static inline Random recipe_stream(const Recipe *recipe, StreamKind kind, int64_t number)
{
    return random_stream((uint64_t)recipe->seed, (uint64_t)kind << 56 | (uint64_t)number);
}
