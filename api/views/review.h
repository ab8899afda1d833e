/* An analysed match, and its three views. */
#pragma once

#include "api/views/grade.h"
#include "engine/game_history.h"
#include "study/analysis.h"

typedef struct {
    const char *file;
    Match match;
    Analysis analysis;
    int plies;
} Review;

typedef struct {
    char text[32];
} RatingText;

RatingText rating_text(LossTally tally); /* a dash if there were no decisions */

/* Errors and blunders, worst first, as a list that ends with NULL. The caller frees it. */
const Grade **list_mistakes(const Analysis *analysis);

json_t *review_json(const Review *review);
void write_review(Page *out, const Review *review, int mistakes);
void write_review_html(const Review *review, Searcher *searcher,
                       Buffer *out); /* a part of a page */
