/* What a report shows under a mistake: its candidates, and how each of the next rolls plays. */
#pragma once

#include "study/career/career.h"
#include "study/rolls.h"

typedef struct {
    Grade grade;
    const PlayedMistake *played; /* NULL unless the grade was made again from a summary */
    bool has_rolls;              /* a play that ends the game leaves none */
    Rolls rolls; /* after the best play and the one made, or for a cube decision now */
} Explanation;

typedef struct {
    Explanation *items;
    int count;
} Explanations;

/* Of the worst mistakes of a match, worst first. Free `items` even on failure. */
bool explain_review(const Review *review, Searcher *searcher, Explanations *list, Error *error);

/* The same for the `most` costliest of a career. A summary holds no candidates, so each mistake is
 * graded again, and one that no longer reads as a decision is left out. */
bool explain_career(const Career *career, int most, Searcher *searcher, const SearchLimits *limits,
                    Explanations *list, Error *error);
