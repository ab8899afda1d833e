/* Trice's effective pip count: the mean number of rolls to bear off, times the mean roll. */
#pragma once

#include "engine/board.h"

/* Exact once all are home. Before that it is simulated, to about a tenth of a pip. */
float effective_pips(const Side *side);
