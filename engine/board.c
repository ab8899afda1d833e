#include "engine/board.h"

#include "base/common.h"

Board board_start(void)
{
    Side side = {.at = {[24] = 2, [13] = 5, [8] = 3, [6] = 5}};
    return (Board){side, side};
}

static uint64_t folded_product(uint64_t a, uint64_t b)
{
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t board_hash(const Board *board)
{
    uint64_t words[8];
    memcpy(words, board, sizeof words);
    /* A count fits four bits, so both sides pack into four words without loss. */
    uint64_t near = folded_product((words[0] | words[4] << 4) ^ 0x9e3779b97f4a7c15,
                                   (words[1] | words[5] << 4) ^ 0xbf58476d1ce4e5b9);
    uint64_t far = folded_product((words[2] | words[6] << 4) ^ 0x94d049bb133111eb,
                                  (words[3] | words[7] << 4) ^ 0xd6e8feb86659fd93);
    return folded_product(near ^ 0xc2b2ae3d27d4eb4f, far ^ 0xff51afd7ed558ccd);
}

static bool complete_side(Side *side, const char *name, Error *error)
{
    int total = 0;
    for (int place = 1; place <= BAR; place++)
        total += side->at[place];
    if (total > CHECKERS)
        return bad_input(error, "%s has %d checkers, and the limit is %d", name, total, CHECKERS);
    side->at[OFF] = (uint8_t)(CHECKERS - total);
    return true;
}

bool board_complete(Board *board, Error *error)
{
    if (!complete_side(&board->own, "the side on roll", error) ||
        !complete_side(&board->opp, "the opponent", error))
        return false;
    PointSet shared = occupied(&board->own) & mirrored(occupied(&board->opp));
    if (shared)
        return bad_input(error, "both sides have checkers on the %d point of the side on roll",
                         lowest(shared));
    if (checkers_left(&board->own) + checkers_left(&board->opp) == 0)
        return bad_input(error, "neither side has a checker on the board");
    return true;
}

bool board_from_counts(const int *counts, Board *board, Error *error)
{
    *board = (Board){0};
    for (int place = 0; place < PLACES; place++) {
        int count = counts[place];
        if (count < -CHECKERS || count > CHECKERS)
            return bad_input(error, "a point cannot hold %d checkers", count);
        if (place == BAR || (place > OFF && count > 0))
            board->own.at[place] = (uint8_t)abs(count);
        else
            board->opp.at[opposite(place)] = (uint8_t)abs(count);
    }
    return board_complete(board, error);
}
