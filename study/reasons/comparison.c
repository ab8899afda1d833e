#include "study/reasons/comparison.h"

static Outcome outcome_at(const Position *position, const Ranking *ranking, int place)
{
    return (Outcome){.judged = ranking->plays[place],
                     .board = board_after(&position->board, &ranking->plays[place].play),
                     .loss = play_loss(ranking, place)};
}

void compare_with_best(const Position *position, const Ranking *ranking, int place,
                       Comparison *comparison)
{
    *comparison = (Comparison){.position = position_without_offer(position),
                               .best = outcome_at(position, ranking, 0),
                               .made = outcome_at(position, ranking, place)};
    for (int i = 1; i < ranking->count && comparison->better_count < MOST_BETTER_PLAYS; i++)
        if (play_loss(ranking, i) < comparison->made.loss)
            comparison->better[comparison->better_count++] = outcome_at(position, ranking, i);
}
