/* One position's cube action at every score of a short match. */
#pragma once

#include "cli/shesh/query/views.h"

/* For the position's match length, or for five points. */
bool print_score_table(Searcher *searcher, const Position *position, const Effort *effort,
                       bool json, Error *error);
