#include "study/review.h"

#include "base/common.h"
#include "study/ordering.h"

static int worse_first(const void *a, const void *b)
{
    const Grade *first = *(const Grade *const *)a;
    const Grade *second = *(const Grade *const *)b;
    return larger_first(first->loss, second->loss, first - second);
}

const char *comment_on(const Review *review, const Grade *grade)
{
    const Action *action = game_action(match_game(&review->match, grade->game), grade->action);
    CommentId comment = grade->kind != GRADE_PLAY && is_roll(action) ? NO_COMMENT : action->comment;
    /* A comment on the cube is on the double and on its answer alike. */
    const Action *turn = grade->kind == GRADE_TAKE && grade->action > 0 ? action - 1 : action;
    if (comment == NO_COMMENT && grade->kind != GRADE_PLAY)
        comment = turn->cube_comment;
    return comment_text(&review->match, comment);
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
