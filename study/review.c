#include "study/review.h"

#include "base/common.h"
#include "study/ordering.h"

static int worse_first(const void *a, const void *b)
{
    const Grade *first = *(const Grade *const *)a;
    const Grade *second = *(const Grade *const *)b;
    return larger_first(first->loss, second->loss, first - second);
}

const Grade **list_mistakes(const Analysis *analysis, int *count)
{
    const Grade **mistakes = allocate(grade_count(analysis), sizeof(const Grade *));
    *count = 0;
    if (!mistakes)
        return NULL;
    for (int i = 0; i < grade_count(analysis); i++)
        if (is_mistake(grade_at(analysis, i)))
            mistakes[(*count)++] = grade_at(analysis, i);
    qsort(mistakes, *count, sizeof(const Grade *), worse_first);
    return mistakes;
}
