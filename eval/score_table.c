#include "eval/score_table.h"

#include <math.h>

Score score_in_table(int length, int place)
{
    int last = length - 1; /* the score of a side that needs one point */
    if (place < length * length)
        return (Score){length, last - place / length, last - place % length, false};
    place -= length * length;
    int trailer = last - 1 - place % last;
    return place < last ? (Score){length, last, trailer, true}
                        : (Score){length, trailer, last, true};
}

ScoreCell cell_of_answer(const Answer *answer)
{
    if (answer && answer->question == ASK_CUBE)
        return (ScoreCell){.margin = doubling_loss(&answer->cube, !should_double(&answer->cube))};
    if (!answer || answer->ranking->count < 2)
        return (ScoreCell){.margin = NAN};
    return (ScoreCell){.margin = play_loss(answer->ranking, 1),
                       .is_estimated = is_loss_estimated(answer->ranking, 1)};
}
