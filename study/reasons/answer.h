/* The reasons in an answer to `move` or `cube`. */
#pragma once

#include "base/json/values.h"
#include "eval/answer.h"
#include "study/reasons/reason.h"

/* Adds `reasons` to the answer's JSON, or to each named play in it that is not the best, and writes
 * them on the page. It asks the searcher new questions, so the answer's ranking is gone after it.
 */
bool explain_answer(Searcher *searcher, const Answer *answer, json_t *json, Page *page,
                    Error *error);
