#pragma once

#include "eval/search/search.h"

/* The size of loss that the side on roll can no longer change, or 0 while anything is open. */
int certain_loss(Searcher *searcher, const Position *position);

/* Whether a resignation by the side that must act is worth at least what playing on is. */
bool accepts_resignation(Searcher *searcher, const Position *position, int size);
