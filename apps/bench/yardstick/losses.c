/* A choice's label is its trials' mean alone, wherever it has any. Blending in the search would be
 * less noisy, but would favour every bot that searches alike, and that does not average out. */
#include "apps/bench/yardstick/yardstick.h"

#include <math.h>

/* These steer the trials and set the zero of the scale. No gap between two bots leans on them. */
static const double ERROR_OF_PLAYS = 0.005, ERROR_OF_CUBE = 0.02, ERROR_BY_LOSS = 0.1;

enum { PLIES_FOR_UNLISTED = 2 };

double search_error(const Decision *decision, double loss)
{
    bool is_play = is_rolled(decision->position.dice);
    return (is_play ? ERROR_OF_PLAYS : ERROR_OF_CUBE) + ERROR_BY_LOSS * fabs(loss);
}

/* Inverse-variance weighting. */
Estimate believed_loss(const Decision *decision, const Choice *choice)
{
    double error = search_error(decision, choice->searched);
    if (choice->trials == 0)
        return (Estimate){choice->searched, error};
    double noise = choice->rolled.standard_error;
    double weight = error * error / (error * error + noise * noise);
    return (Estimate){choice->searched + weight * (choice->rolled.mean - choice->searched),
                      sqrt(weight) * noise};
}

/* What the first choice loses. The best of several noisy means would overstate that, and charge
 * every bot for the noise. */
static double loss_of_first(const Decision *decision)
{
    double loss = 0;
    for (int i = 1; i < decision->choice_count; i++)
        loss = fmax(loss, -believed_loss(decision, &decision->choices[i]).mean);
    return loss;
}

static double loss_of_unlisted(const Decision *decision, const Play *play, Searcher *searcher)
{
    const Board *board = &decision->position.board;
    Play both[] = {decision->choices[0].play, *play};
    const Ranking *ranking =
        rank_plays(searcher, &decision->position, &(SearchLimits){.plies = PLIES_FOR_UNLISTED},
                   (NamedPlays){.plays = both, .count = COUNT_OF(both)});
    return fmax(ranking->plays[place_in_ranking(board, ranking, &both[0])].equity -
                    ranking->plays[place_in_ranking(board, ranking, &both[1])].equity,
                0);
}

double loss_of_action(const Decision *decision, const Action *action, Searcher *searcher)
{
    const Position *position = &decision->position;
    ActionKind kind = action->kind == ACTION_BEAVER ? ACTION_TAKE : action->kind;
    for (int i = 0; i < decision->choice_count; i++) {
        const Choice *choice = &decision->choices[i];
        if (is_rolled(position->dice) ? is_same_play(&position->board, &choice->play, &action->play)
                                      : choice->kind == kind)
            return loss_of_first(decision) +
                   (choice->trials > 0 ? choice->rolled.mean : choice->searched);
    }
    return loss_of_first(decision) + loss_of_unlisted(decision, &action->play, searcher);
}
