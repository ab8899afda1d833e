/* A match together with its analysis. */
#pragma once

#include "base/os/file.h"
#include "study/analysis.h"

typedef struct {
    const char *file;
    Match match;
    Analysis analysis;
    int plies;
    Path cached_at; /* the file of the analysis in the cache, or "" */
} Review;

/* The errors and blunders, worst first. The caller frees the list, which is NULL without memory. */
const Grade **list_mistakes(const Analysis *analysis, int *count);
