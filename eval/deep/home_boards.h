/* The home boards that one side can come to while it bears off, and the plays between them. */
#pragma once

#include "base/buffer.h"
#include "engine/moves.h"

/* Board 0 is empty, every play leads to a lower number, and the last is the side as it stands. */
typedef struct {
    int count;
    uint16_t *number; /* by bearoff_index() */
    int *first;       /* board * DISTINCT_ROLLS + roll: where its plays begin in `results` */
    Buffer results;   /* the uint16_t board after each play */
} HomeBoards;

int count_home_boards(const Side *side);

/* Returns false if out of memory. Free them either way. */
bool list_home_boards(const Side *side, HomeBoards *boards);
void home_boards_free(HomeBoards *boards);
