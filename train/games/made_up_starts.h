/* Made-up positions of the kinds that games seldom reach on their own. */
#pragma once

#include "base/random.h"
#include "engine/board.h"

Board made_up_board(Random *random);

/* A neighbour of the board: some checkers, a stack or a whole side have moved. It is legal and
 * unfinished, and either side may be on roll. */
Board varied_board(const Board *board, Random *random);
