/* A match together with its analysis. */
#pragma once

#include "study/analysis.h"

typedef struct {
    const char *file;
    Match match;
    Analysis analysis;
    int plies;
} Review;

/* The errors and blunders, worst first. The caller frees the list, which is NULL without memory. */
const Grade **list_mistakes(const Analysis *analysis, int *count);
