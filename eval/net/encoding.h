/* A board as a net's inputs. Each checker turns on one input, chosen by its side, its place and
 * its height in the stack, so one step swaps one input for another. */
#pragma once

#include "engine/moves.h"
#include "nn/kernels.h"

typedef enum {
    INPUTS_THERMOMETER, /* six heights on each point and the bar, fifteen for borne off */
    INPUTS_CLASSIC,     /* TD-Gammon's: four on each point, one for the bar, one for borne off */
} Inputs;

extern const char *const INPUTS_NAMES[];

typedef struct {
    int count;
    uint16_t own[PLACES][CHECKERS + 1], opp[PLACES][CHECKERS + 1];
} Encoding;

void encoding_init(Encoding *encoding, Inputs inputs);
void encode_board(const Encoding *encoding, const Board *board, ActiveInputs *active);

/* How the inputs of board_after() differ from those of `board`. */
static inline void encode_play(const Encoding *encoding, const Board *board, const Play *play,
                               Change *change)
{
    int count = 0;
    for (; count < play->count; count++) {
        Step step = play->steps[count];
        change->rows[count].removed = encoding->own[step.from][step.from_height];
        change->rows[count].added = encoding->own[step.to][step.to_height];
    }
    int on_bar = board->opp.at[BAR];
    FOR_EACH_POINT (point, play->hits) {
        change->rows[count].removed = encoding->opp[opposite(point)][1];
        change->rows[count++].added = encoding->opp[BAR][++on_bar];
    }
    change->count = count;
}
