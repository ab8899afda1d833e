#include "eval/evaluator.h"

#include "base/common.h"

#include <assert.h>

enum { WIDENING_IN_RACES = 3 }; /* their plays differ by less than the pruning net can tell */

/* On such a turn, one pip or one hit can decide a gammon, and the pruning net is too coarse to see
 * it. */
static bool may_be_last_turn_to_save_gammon(const Board *board)
{
    return board->own.at[OFF] == 0 && checkers_left(&board->opp) <= MAX_STEPS &&
           all_home(&board->opp);
}

int shortlist_plays(Evaluator *evaluator, const PlayList *list, Filter filter, GammonPrices prices,
                    Play *chosen)
{
    assert(list->count >= 1 && filter.count >= 1);
    int32_t scores[MAX_PLAYS];
    if (list->count == 1 || filter.count >= MAX_PLAYS || !evaluator->score ||
        may_be_last_turn_to_save_gammon(&evaluator->board) ||
        !evaluator->score(evaluator, list, prices, scores)) {
        memcpy(chosen, list->plays, list->count * sizeof *chosen);
        return list->count;
    }
    if (!has_contact(&evaluator->board))
        filter.count *= WIDENING_IN_RACES;

    /* The low bits of a score make room for its index, so one maximum finds both. */
    enum { INDEX_MASK = 4095 };
    _Static_assert(MAX_PLAYS <= INDEX_MASK + 1, "every play has an index");
    int32_t best = INT32_MIN;
    for (int i = 0; i < list->count; i++) {
        scores[i] = (scores[i] & ~INDEX_MASK) | i;
        best = MAX(best, scores[i]);
    }

    /* Keep the scores within the margin, without a branch. */
    int64_t cutoff = best - (int64_t)(filter.margin * SCORE_SCALE);
    int close = 0;
    for (int i = 0; i < list->count; i++) {
        scores[close] = scores[i];
        close += scores[i] >= cutoff;
    }

    /* If too many are left, a selection sort brings the best to the front. */
    int count = MIN(close, filter.count);
    for (int kept = 0; kept < count; kept++) {
        for (int i = kept + 1; count < close && i < close; i++) {
            int32_t higher = MAX(scores[kept], scores[i]);
            scores[i] = MIN(scores[kept], scores[i]);
            scores[kept] = higher;
        }
        chosen[kept] = list->plays[scores[kept] & INDEX_MASK];
    }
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
