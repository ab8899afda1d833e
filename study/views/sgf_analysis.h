/* A match with our analysis in it, as GNU Backgammon would have saved its own. docs/formats.md
 * describes the properties. */
#pragma once

#include "study/review.h"

/* The searcher finds what a review does not keep: each roll's luck, and a quick judgement of the
 * decisions that do not count. */
bool write_analysed_sgf(const Review *review, Searcher *searcher, Buffer *out, Error *error);

/* Whether a beaver was wrong, missed or invited. GNU Backgammon's totals leave that out. */
bool has_beaver_errors(const Analysis *analysis);
