/* A move generator that follows the rule book word for word, to check the fast one against. */
#pragma once

#include "engine/moves.h"

/* Each distinct board after the roll, sorted, and how many there are. */
int naive_results(const Board *board, Dice dice, Board **results);

void sort_boards(Board *boards, int count);
