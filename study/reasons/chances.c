/* The cubeless loss, split into wins, gammons won and gammons lost. */
#include "study/reasons/play.h"

#include <math.h>

/* Chances that are so many percent apart are given without their tenths. */
static const double WIDE_GAP = 3;

/* `share` is the part of the cubeless loss that the change in this chance makes up. */
static void charge_chance(Inquiry *inquiry, ReasonKind kind, int prob, float share)
{
    const Comparison *comparison = inquiry->comparison;
    double made = percent_of(comparison->made.judged.chances, prob);
    double best = percent_of(comparison->best.judged.chances, prob);
    Reason reason = fabs(made - best) >= WIDE_GAP ? REASON(kind, round(made), round(best))
                                                  : REASON(kind, tenths(made), tenths(best));
    bool is_worse = prob == PROB_LOSE_GAMMON ? reason.figures[0] > reason.figures[1]
                                             : reason.figures[0] < reason.figures[1];
    if (is_worse)
        charge(inquiry, reason, share * comparison->made.loss);
}

/* What the best play gains from one side's gammons and backgammons, beyond their worth as single
 * games. `single` is WIN_SINGLE or LOSE_SINGLE. */
static float gain_by_gammons(Chances best, Chances made, const float payoffs[RESULTS], int single)
{
    float gain = 0;
    for (int result = single + 1; result < single + WIN_SIZES; result++)
        gain += (best.chance[result] - made.chance[result]) * (payoffs[result] - payoffs[single]);
    return MAX(gain, 0);
}

/* Whether a gammon ends the match for a side with so many points, and a single win does not. */
static bool is_gammon_decisive(const Position *position, int points)
{
    int away = position->score.length - points;
    int cube = position->cube.value;
    return is_match(position->score) && cube < away && away <= GAMMON * cube;
}

void look_at_chances(Inquiry *inquiry, const Met *met)
{
    const Position *position = &inquiry->comparison->position;
    Chances best = inquiry->comparison->best.judged.chances;
    Chances made = inquiry->comparison->made.judged.chances;
    Stakes stakes;
    stakes_of(position, met, &stakes);
    const float *payoffs =
        stakes.payoffs[OWNER_OWN][level_played_for(&stakes, cube_state(0, stakes.owner))];
    float won = gain_by_gammons(best, made, payoffs, WIN_SINGLE);
    float lost = gain_by_gammons(best, made, payoffs, LOSE_SINGLE);
    float wins = MAX(2 * swing_of(payoffs) * (win_chance(best) - win_chance(made)), 0);
    float total = won + lost + wins;
    if (total <= 0)
        return;

    /* Nearly every error wins less often, so that is said only if the board gave no reason. */
    if (inquiry->reasons.count == 0)
        charge_chance(inquiry, WHY_FEWER_WINS, PROB_WIN, wins / total);
    charge_chance(inquiry,
                  is_gammon_decisive(position, position->score.own) ? WHY_FEWER_MATCH_GAMMONS
                                                                    : WHY_FEWER_GAMMONS,
                  PROB_WIN_GAMMON, won / total);
    charge_chance(inquiry,
                  is_gammon_decisive(position, position->score.opp) ? WHY_LOSES_MATCH_GAMMONS
                                                                    : WHY_LOSES_GAMMONS,
                  PROB_LOSE_GAMMON, lost / total);
}
