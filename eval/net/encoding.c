#include "eval/net/encoding.h"

#include "base/common.h"

_Static_assert(ACTIVE_INPUTS == 2 * CHECKERS, "each checker turns on one input");

const char *const INPUTS_NAMES[] = {"thermometer", "classic", NULL};

static int heights_told_apart(Inputs inputs, int place)
{
    if (inputs == INPUTS_CLASSIC)
        return place == OFF || place == BAR ? 1 : 4;
    return place == OFF ? CHECKERS : 6;
}

void encoding_init(Encoding *encoding, Inputs inputs)
{
    *encoding = (Encoding){0};
    for (int side = 0; side < 2; side++) {
        for (int place = 0; place < PLACES; place++) {
            uint16_t *rows = side == 0 ? encoding->own[place] : encoding->opp[place];
            int heights = heights_told_apart(inputs, place);
            for (int height = 1; height <= CHECKERS;
                 height++) /* higher checkers repeat the top input */
                rows[height] = (uint16_t)(encoding->count + MIN(height, heights) - 1);
            encoding->count += heights;
        }
    }
}

/* It copies the rows of all 15 heights for each place, and keeps only as many as there are
 * checkers. That is faster than a branch on the height. */
static uint16_t *encode_side(const uint16_t rows[PLACES][CHECKERS + 1], const Side *side,
                             uint16_t *out)
{
    FOR_EACH_POINT (place, occupied(side) | only(OFF)) {
        memcpy(out, &rows[place][1], CHECKERS * sizeof *out);
        out += side->at[place];
    }
    return out;
}

void encode_board(const Encoding *encoding, const Board *board, ActiveInputs *active)
{
    uint16_t rows[ACTIVE_INPUTS + CHECKERS];
    encode_side(encoding->opp, &board->opp, encode_side(encoding->own, &board->own, rows));
    memcpy(active->rows, rows, sizeof active->rows);
}
