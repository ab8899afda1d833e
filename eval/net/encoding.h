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
    uint16_t rows[2 * PLACES]
                 [CHECKERS + 1]; /* [place][height]; the opponent's places follow ours */
} Encoding;

void encoding_init(Encoding *encoding, Inputs inputs);
void encode_board(const Encoding *encoding, const Board *board, ActiveInputs *active);

/* How the inputs of board_after() differ from those of `board`. */
void encode_play(const Encoding *encoding, const Board *board, const Play *play, Change *change);

/* The same for all of a roll's plays, as a tree. */
enum { MAX_BRANCHES = MAX_PLAYS * MAX_CHANGES };

typedef struct {
    int count;
    uint16_t ends[MAX_PLAYS]; /* the branch at which each play is complete */
    Branch branches[MAX_BRANCHES];
} PlayTree;

void encode_plays(const Encoding *encoding, const Board *board, const PlayList *list,
                  PlayTree *tree);

/* How many checkers stand elsewhere on one board than on the other. */
int checkers_moved(const Board *from, const Board *to);

/* How the inputs of any two boards differ, if at most MAX_CHANGES checkers have moved. */
void encode_difference(const Encoding *encoding, const Board *from, const Board *to,
                       Change *change);
