#include "eval/net/accumulator.h"

void accumulator_forget(Accumulator *accumulator)
{
    accumulator->kept[0].is_known = accumulator->kept[1].is_known = false;
}

const int16_t *accumulate(Accumulator *accumulator, const Kernels *kernels, const Matrix *matrix,
                          const Encoding *encoding, const Board *board)
{
    /* Start from the nearer board. If neither is near, the older one makes way. */
    int chosen = !accumulator->latest;
    int least = MAX_CHANGES + 1;
    for (int i = 0; i < 2; i++) {
        int moved = checkers_moved(&accumulator->kept[i].board, board);
        if (accumulator->kept[i].is_known && moved < least) {
            chosen = i;
            least = moved;
        }
    }

    int16_t *sums = accumulator->kept[chosen].sums;
    if (least > MAX_CHANGES) {
        ActiveInputs active;
        encode_board(encoding, board, &active);
        kernels->sum_rows(matrix, active.rows, ACTIVE_INPUTS, sums);
    } else if (least > 0) {
        Change change;
        encode_difference(encoding, &accumulator->kept[chosen].board, board, &change);
        kernels->change_rows(matrix, sums, &change, sums);
    }
    accumulator->kept[chosen].board = *board;
    accumulator->kept[chosen].is_known = true;
    accumulator->latest = chosen;
    return sums;
}
