/* A net's first layer, kept up to date as in NNUE. A search or a game goes from one board to a
 * similar one, seen by each side in turn, so the sums of two boards are kept. */
#pragma once

#include "base/os/memory.h"
#include "eval/net/encoding.h"

typedef struct {
    struct {
        _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];
        Board board;
        bool is_known;
    } kept[2];
    int latest;
} Accumulator;

/* As is needed when the weights change. */
void accumulator_forget(Accumulator *accumulator);

/* The sums for a board. They last until the next call. */
const int16_t *accumulate(Accumulator *accumulator, const Kernels *kernels, const Matrix *matrix,
                          const Encoding *encoding, const Board *board);
