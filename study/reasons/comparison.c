#include "study/reasons/comparison.h"

static const float LEAST_SHARE_OF_LOSS = 1.0F / 3;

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

float blame(const Comparison *comparison, Measure *measure, int point)
{
    int best = measure(&comparison->best.board, point);
    int made = measure(&comparison->made.board, point);
    bool is_cut_short = comparison->better_count == MOST_BETTER_PLAYS;
    float least =
        is_cut_short ? comparison->better[MOST_BETTER_PLAYS - 1].loss : comparison->made.loss;
    for (int i = 0; i < comparison->better_count; i++) {
        const Outcome *other = &comparison->better[i];
        if (other->loss >= least)
            continue;
        int count = measure(&other->board, point);
        if (abs(count - made) <= abs(count - best))
            least = other->loss;
    }
    return best == made ? 0 : least;
}

void add_if_borne_out(const Comparison *comparison, Reasons *reasons, Reason reason)
{
    float loss = comparison->made.loss;
    reason.weight = MIN(reason.weight, loss);
    if (reason.weight > 0 && reason.weight >= LEAST_SHARE_OF_LOSS * loss)
        add_reason(reasons, reason);
}

void add_about_point(const Comparison *comparison, Reasons *reasons, ReasonKind kind,
                     Measure *measure, int point)
{
    add_if_borne_out(comparison, reasons,
                     (Reason){kind, blame(comparison, measure, point), {(float)point}});
}

int occupies(const Board *board, int point)
{
    return board->own.at[point] > 0;
}

int prime_length(const Board *board, int unused)
{
    enum { FULL_PRIME = 6 };
    (void)unused;
    int length = 0;
    for (PointSet row = made_points(&board->own) & contested_points(board); row; row &= row >> 1)
        length++;
    return MIN(length, FULL_PRIME);
}
