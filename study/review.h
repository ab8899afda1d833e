/* A match together with its analysis. */
#pragma once

#include "base/os/file.h"
#include "engine/comments.h"
#include "study/analysis.h"

typedef struct {
    const char *file;
    Match match;
    Analysis analysis;
    int plies;
    Path cached_at; /* the file of the analysis in the cache, or "" */
} Review;

/* What the match's file says about a graded decision, or "". */
const char *comment_on(const Review *review, const Grade *grade);

/* The errors and blunders, worst first. The caller frees the list, which is NULL without memory. */
const Grade **list_mistakes(const Analysis *analysis, int *count);
