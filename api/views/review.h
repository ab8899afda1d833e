/* An analysed match, and its three views. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"
#include "engine/formats/notation.h"
#include "engine/game_history.h"
#include "eval/analysis/analysis.h"

typedef struct {
    const char *file;
    Match match;
    Analysis analysis;
    int plies;
} Review;

PlayText made_text(const Grade *grade);
PlayText best_text(const Grade *grade);

/* Errors and blunders, worst first, as a list that ends with NULL. The caller frees it. */
const Grade **list_mistakes(const Analysis *analysis);

json_t *review_json(const Review *review);
void write_review(Page *out, const Review *review, int mistakes);
void write_review_html(const Review *review, Buffer *out); /* a part of a page */
