/* What a profile or a quiz needs to know of one match. It is small, so a client can keep hundreds
 * and send them all back. */
#pragma once

#include "api/views/review.h"

enum { CUBE_ERRORS = 4 };

extern const char *const CUBE_ERROR_NAMES[CUBE_ERRORS];

json_t *summary_json(const Review *review);

LossTally tally_from_json(const json_t *json); /* empty if it is no tally */
