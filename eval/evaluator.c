#include "eval/evaluator.h"

#include "base/common.h"

#include <assert.h>

enum { WIDENING_IN_RACES = 3 }; /* their plays differ by less than the pruning net can tell */

int filter_scores(const Board *board, const int32_t *scores, int count, Filter filter, int *chosen)
{
    assert(count >= 1 && filter.count >= 1);
    if (!has_contact(board))
        filter.count *= WIDENING_IN_RACES;

    int32_t best = tag_with_indices(scores, count, chosen);

    /* Keep the scores within the margin, without a branch. */
    int64_t cutoff = best - (int64_t)(filter.margin * SCORE_SCALE);
    int close = 0;
    for (int i = 0; i < count; i++) {
        chosen[close] = chosen[i];
        close += chosen[i] >= cutoff;
    }

    /* If too many are left, a selection sort brings the best to the front. */
    int passed = MIN(close, filter.count);
    for (int kept = 0; kept < passed; kept++) {
        for (int i = kept + 1; passed < close && i < close; i++) {
            int32_t higher = MAX(chosen[kept], chosen[i]);
            chosen[i] = MIN(chosen[kept], chosen[i]);
            chosen[kept] = higher;
        }
        chosen[kept] &= INDEX_MASK;
    }
    return passed;
}

int shortlist_plays(Evaluator *evaluator, const PlayList *list, Filter filter, GammonPrices prices,
                    Play *chosen)
{
    int32_t scores[MAX_PLAYS];
    if (list->count == 1 || filter.count >= MAX_PLAYS || !evaluator->score ||
        !evaluator->score(evaluator, list, prices, scores)) {
        memcpy(chosen, list->plays, list->count * sizeof *chosen);
        return list->count;
    }
    int passed[MAX_PLAYS];
    int count = filter_scores(&evaluator->board, scores, list->count, filter, passed);
    for (int i = 0; i < count; i++)
        chosen[i] = list->plays[passed[i]];
    return count;
}

Evaluation evaluate_position(Evaluator *evaluator, const Board *board)
{
    Board after = board_flipped(board);
    Evaluation evaluation = {0};
    evaluator_focus(evaluator, &after);
    evaluate_plays(evaluator, &(Play){0}, 1, &evaluation);
    return evaluation_flipped(&evaluation);
}

void evaluator_destroy(Evaluator *evaluator)
{
    if (evaluator)
        evaluator->destroy(evaluator);
}
