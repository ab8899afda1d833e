/* One question, asked at every score of a match. */
#pragma once

#include "eval/answer.h"

typedef struct {
    const char *best; /* a play or a cube action, or "" where the question has no answer */
    double margin;    /* its lead over the next best, or NAN if there is no other choice */
    bool is_estimated;
} ScoreCell;

enum { MOST_SCORES = LONGEST_MATCH * (LONGEST_MATCH + 2) };

static inline int score_count(int length)
{
    return length * length + 2 * (length - 1);
}

/* First comes each pair of points needed, from 1-1, row by row. Then come the Crawford games: those
 * in which the side on roll leads, and those in which it trails. */
Score score_in_table(int length, int place);

/* It lacks `best`. `answer` is NULL where there is none. For the cube, the margin is between
 * doubling and not. */
ScoreCell cell_of_answer(const Answer *answer);
