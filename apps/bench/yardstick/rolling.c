/* Which choices get the next trials, and playing them. A label's variance counts by the chance that
 * a strong bot makes that choice, since two bots' ratings differ only where their choices do. */
#include "apps/bench/yardstick/making.h"

#include <math.h>

/* A first batch already says about half as much as the search did. */
enum { BATCH = 12 * THROWS };

/* A trial's variance, until a batch has measured it. */
static const double VARIANCE_IN_CONTACT = 0.04, VARIANCE_IN_RACE = 0.002;

/* A batch also has the choices that are at least this share as urgent as the most urgent. */
static const double ALSO_PLAYED = 0.5;

/* Trials only ever raise it, so a choice is never dropped because it was unlucky. */
static double weight_of(const Decision *decision, const Choice *choice)
{
    Estimate loss = believed_loss(decision, choice);
    double beats_first = erfc(loss.mean / fmax(loss.standard_error, 1e-9) / sqrt(2)) / 2;
    return fmax(choice->odds, choice->trials > 0 ? beats_first : 0);
}

double doubt_of(const Decision *decision)
{
    double doubt = 0;
    for (int i = 1; i < decision->choice_count; i++) {
        const Choice *choice = &decision->choices[i];
        double error = choice->trials > 0 ? choice->rolled.standard_error
                                          : search_error(decision, choice->searched);
        doubt += weight_of(decision, choice) * error * error;
    }
    return doubt;
}

/* The slope of weight × variance / trials, at the end of the next batch. */
static double urgency_of_choice(const Decision *decision, const Choice *choice)
{
    double variance =
        has_contact(&decision->position.board) ? VARIANCE_IN_CONTACT : VARIANCE_IN_RACE;
    if (choice->trials > 0)
        variance = choice->trials * pow(choice->rolled.standard_error, 2);
    if (choice->trials + BATCH > MAX_TRIALS)
        return 0;
    return weight_of(decision, choice) * variance / pow(choice->trials + BATCH, 2);
}

static double most_urgent(const Decision *decision)
{
    double most = 0;
    for (int i = 1; i < decision->choice_count; i++)
        most = fmax(most, urgency_of_choice(decision, &decision->choices[i]));
    return most;
}

/* A trial's time goes roughly with the pips that are left. */
double urgency_of(const Decision *decision)
{
    const Board *board = &decision->position.board;
    return most_urgent(decision) / (pips(&board->own) + pips(&board->opp));
}

static bool play_candidate(Rollout *rollout, int candidate, Searcher *searcher)
{
    Buffer *trials = &rollout->candidates[candidate].trials;
    for (int i = trials_done(&rollout->candidates[candidate]); i < BATCH; i++) {
        Trial trial = play_trial(searcher, rollout, candidate, i);
        buffer_write(trials, &trial, sizeof trial);
        if (is_cancelled(rollout) || trials->exhausted)
            return false;
    }
    return true;
}

/* Each choice is worth one of the rollout's candidates to the side on roll, or else a pass. */
enum { PASSED = -1 };

static int candidate_of(const Decision *decision, int place)
{
    ActionKind kind = decision->choices[place].kind;
    if (is_rolled(decision->position.dice))
        return place;
    if (kind == ACTION_PLAY)
        return CANDIDATE_NO_DOUBLE;
    return kind == ACTION_PASS || (kind == ACTION_DOUBLE && decision->is_pass)
               ? PASSED
               : CANDIDATE_DOUBLE_TAKE;
}

static bool roll_out_choice(const Decision *decision, int place, Rollout *rollout,
                            Searcher *searcher, Estimate *loss)
{
    int first = candidate_of(decision, 0);
    int other = candidate_of(decision, place);
    if ((first != PASSED && !play_candidate(rollout, first, searcher)) ||
        (other != PASSED && !play_candidate(rollout, other, searcher)))
        return false;
    if (first == PASSED || other == PASSED) {
        *loss = estimate_equity(rollout, MAX(first, other));
        loss->mean = first == PASSED ? 1 - loss->mean : loss->mean - 1;
    } else {
        *loss = estimate_gap(rollout, first, other);
    }
    if (decision->position.offer != OFFER_NONE) /* the side that answers is not on roll */
        loss->mean = -loss->mean;
    return true;
}

static void pool_with(Choice *choice, Estimate batch)
{
    double share = (double)BATCH / (choice->trials + BATCH);
    choice->rolled.mean += share * (batch.mean - choice->rolled.mean);
    choice->rolled.standard_error =
        hypot((1 - share) * choice->rolled.standard_error, share * batch.standard_error);
    choice->trials += BATCH;
}

/* The games are played to their ends. A wrong play in their first turns, or a wrong cube action
 * when the cube is the question, would recur in many trials, so those look a ply ahead. */
bool roll_out_batch(Decision *decision, uint64_t seed, Searcher *searcher,
                    const atomic_bool *cancelled)
{
    bool is_play = is_rolled(decision->position.dice);
    Random seeds = random_stream(seed, (uint64_t)decision->batches);
    FREED_BY(rollout_free) Rollout rollout;
    rollout_begin(&rollout, &decision->position,
                  (RolloutSettings){.seed = (int64_t)(random_bits(&seeds) >> 1),
                                    .cube_plies = is_play ? 0 : 1,
                                    .early_plies = 1,
                                    .early_turns = 2});
    rollout.cancelled = cancelled;
    for (int i = 0; is_play && i < decision->choice_count; i++)
        rollout.candidates[rollout.count++].play = decision->choices[i].play;

    Decision after = *decision;
    double least_urgency = ALSO_PLAYED * most_urgent(decision);
    for (int i = 1; i < decision->choice_count; i++) {
        Estimate loss;
        if (urgency_of_choice(decision, &decision->choices[i]) < least_urgency)
            continue;
        if (!roll_out_choice(decision, i, &rollout, searcher, &loss))
            return false;
        pool_with(&after.choices[i], loss);
    }
    after.batches++;
    *decision = after;
    return true;
}
