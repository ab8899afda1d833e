#include "study/reasons/play.h"

#include <math.h>

/* The net itself errs by more than this. */
static const float TOO_CLOSE_TO_EXPLAIN = 0.005F;

/* Chances that are this far apart are given in whole percentages. */
static const float WIDE_GAP = 3;

/* `share` is the part of the cubeless loss that the change in this chance makes up. */
static void add_chance(const Comparison *comparison, ReasonKind kind, int prob, float share,
                       Reasons *reasons)
{
    double made = chance_of(comparison->made.judged.chances, PROB_RESULTS[prob]);
    double best = chance_of(comparison->best.judged.chances, PROB_RESULTS[prob]);
    Reason reason = {
        kind, share * comparison->made.loss, {percent_figure(made), percent_figure(best)}};
    if (100 * fabs(made - best) >= WIDE_GAP) {
        reason.figures[0] = (float)round(100 * made);
        reason.figures[1] = (float)round(100 * best);
    }
    if (reason.figures[0] != reason.figures[1])
        add_if_borne_out(comparison, reasons, reason);
}

/* What one side's gammons and backgammons add to the equity of its single wins. `single` is
 * WIN_SINGLE or LOSE_SINGLE. */
static float gammon_equity(const Outcome *outcome, const float payoffs[RESULTS], int single)
{
    float equity = 0;
    for (int result = single + 1; result < single + WIN_SIZES; result++)
        equity += outcome->judged.chances.chance[result] * (payoffs[result] - payoffs[single]);
    return equity;
}

/* Whether a gammon ends the match for a side with so many points, and a single win does not. */
static bool is_gammon_decisive(const Position *position, int points)
{
    int away = position->score.length - points;
    int cube = position->cube.value;
    return is_match(position->score) && cube < away && away <= GAMMON * cube;
}

/* Splits the cubeless loss into wins, gammons won and gammons lost. Every error changes the
 * chances, so fewer wins are named only if the board gave no reason. */
static void look_at_chances(const Comparison *comparison, const Met *met, Reasons *reasons)
{
    const Position *position = &comparison->position;
    const Outcome *best = &comparison->best;
    const Outcome *made = &comparison->made;
    Stakes stakes;
    stakes_of(position, met, &stakes);
    const float *payoffs =
        stakes.payoffs[OWNER_OWN][level_played_for(&stakes, cube_state(0, stakes.owner))];
    float won = gammon_equity(best, payoffs, WIN_SINGLE) - gammon_equity(made, payoffs, WIN_SINGLE);
    float lost =
        gammon_equity(best, payoffs, LOSE_SINGLE) - gammon_equity(made, payoffs, LOSE_SINGLE);
    float wins = 2 * swing_of(payoffs) *
                 (win_chance(best->judged.chances) - win_chance(made->judged.chances));
    float total = MAX(won, 0) + MAX(lost, 0) + MAX(wins, 0);
    if (total <= 0)
        return;

    if (reasons->count == 0)
        add_chance(comparison, WHY_FEWER_WINS, PROB_WIN, wins / total, reasons);
    if (percent_of(made->judged.chances, PROB_WIN_GAMMON) <
        percent_of(best->judged.chances, PROB_WIN_GAMMON))
        add_chance(comparison,
                   is_gammon_decisive(position, position->score.own) ? WHY_FEWER_MATCH_GAMMONS
                                                                     : WHY_FEWER_GAMMONS,
                   PROB_WIN_GAMMON, won / total, reasons);
    if (percent_of(made->judged.chances, PROB_LOSE_GAMMON) >
        percent_of(best->judged.chances, PROB_LOSE_GAMMON))
        add_chance(comparison,
                   is_gammon_decisive(position, position->score.opp) ? WHY_LOSES_MATCH_GAMMONS
                                                                     : WHY_LOSES_GAMMONS,
                   PROB_LOSE_GAMMON, lost / total, reasons);
}

Reasons play_reasons(Searcher *searcher, const Comparison *comparison)
{
    if (comparison->made.loss < TOO_CLOSE_TO_EXPLAIN)
        return (Reasons){1, {{WHY_CLOSE}}};
    Reasons reasons = {0};
    if (has_contact(&comparison->best.board) || has_contact(&comparison->made.board)) {
        look_at_hits(comparison, &reasons);
        look_at_points(comparison, &reasons);
        look_at_back_checkers(comparison, &reasons);
        look_at_spares(comparison, &reasons);
        look_at_replies(comparison, searcher, &reasons);
    }
    look_at_race(comparison, &reasons);
    bool is_unclear = reasons.count == 0;
    look_at_chances(comparison, searcher_engine(searcher)->met, &reasons);
    if (is_unclear)
        add_reason(&reasons, (Reason){WHY_UNCLEAR});
    return reasons;
}
