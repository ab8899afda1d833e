/* When a bot resigns, and when it lets its opponent do so. */
#pragma once

#include "eval/search/search.h"

/* The size of loss that the side on roll can no longer change, or 0 while anything is open. */
int certain_loss(Searcher *searcher, const Position *position);

/* Whether the opponent accepts when the side that must act resigns `size`: it does if it could
 * expect no more from playing on. */
bool accepts_resignation(Searcher *searcher, const Position *position, int size);
