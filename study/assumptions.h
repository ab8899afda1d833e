/* The rules that a user gives for match files, which often do not state their own. */
#pragma once

#include "study/review.h"

typedef struct {
    Rules rules;
    bool gives_max_cube, gives_cubeless; /* the user said so, either way */
    const char *file;                    /* as a warning should call it */
    void (*warn)(void *context, const char *warning);
    void *context;
} Assumptions;

/* Fills in what the file says neither in its header nor by its doubles. It warns of an assumption
 * that the file contradicts. */
void assume_rules(const Assumptions *assumptions, Match *match);

/* Warns if the analysis suggests that the file is not what it was taken for: that the match had no
 * cube, or that it is only a position. */
void check_assumptions(const Assumptions *assumptions, const Review *review);
