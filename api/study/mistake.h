/* A summary's mistake, as the position and the grade that it was written from. */
#pragma once

#include "api/views/grade.h"

bool mistake_position(const json_t *mistake, Position *position, Error *error);
bool grade_mistake(const json_t *mistake, Searcher *searcher, const SearchLimits *limits,
                   Grade *grade, Error *error);
