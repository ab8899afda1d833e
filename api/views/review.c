#include "api/views/review.h"

#include "base/common.h"

#include <stdio.h>

RatingText rating_text(LossTally tally)
{
    RatingText out = {"-"};
    if (tally.decisions > 0)
        snprintf(out.text, sizeof out.text, "%.2f", performance_rating(tally));
    return out;
}

static int worse_first(const void *a, const void *b)
{
    const Grade *first = *(const Grade *const *)a;
    const Grade *second = *(const Grade *const *)b;
    if (first->loss != second->loss)
        return first->loss > second->loss ? -1 : 1;
    return first < second ? -1 : 1;
}

const Grade **list_mistakes(const Analysis *analysis)
{
    const Grade **mistakes = allocate(grade_count(analysis) + 1, sizeof(const Grade *));
    int count = 0;
    for (int i = 0; mistakes && i < grade_count(analysis); i++)
        if (grade_at(analysis, i)->loss >= ERROR_LOSS)
            mistakes[count++] = grade_at(analysis, i);
    if (mistakes)
        qsort(mistakes, count, sizeof(const Grade *), worse_first);
    return mistakes;
}
