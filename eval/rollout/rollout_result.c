#include "eval/rollout/rollout_result.h"

#include "base/common.h"
#include "base/tally.h"

/* Stratified sampling. First rolls are dealt in turn, not drawn, so the spread between them is not
 * sampling error: once each has come up twice, only the spread within each counts. */
typedef struct {
    Tally all, by_first_roll[THROWS];
} Strata;

static void strata_add(Strata *strata, double value)
{
    tally_add(&strata->by_first_roll[strata->all.count % THROWS], value);
    tally_add(&strata->all, value);
}

static Estimate strata_estimate(const Strata *strata)
{
    if (strata->all.count / THROWS < 2)
        return (Estimate){strata->all.mean, tally_standard_error(&strata->all)};
    double mean = 0;
    double variance = 0;
    for (const Tally *tally = strata->by_first_roll; tally < strata->by_first_roll + THROWS;
         tally++) {
        mean += tally->mean;
        variance += tally_variance(tally) / (double)tally->count;
    }
    return (Estimate){mean / THROWS, sqrt(variance) / THROWS};
}

static Estimate estimate_first_trials(const Candidate *played, int trials)
{
    Strata strata = {0};
    for (int trial = 0; trial < trials; trial++)
        strata_add(&strata, trial_of(played, trial)->equity);
    return strata_estimate(&strata);
}

Estimate estimate_equity(const Rollout *rollout, int candidate)
{
    const Candidate *played = &rollout->candidates[candidate];
    return estimate_first_trials(played, trials_done(played));
}

Estimate estimate_gap(const Rollout *rollout, int first, int second)
{
    const Candidate *a = &rollout->candidates[first];
    const Candidate *b = &rollout->candidates[second];
    Strata strata = {0};
    for (int trial = 0; trial < MIN(trials_done(a), trials_done(b)); trial++)
        strata_add(&strata, trial_of(a, trial)->equity - trial_of(b, trial)->equity);
    return strata_estimate(&strata);
}

static double variance_of(Estimate estimate)
{
    return estimate.standard_error * estimate.standard_error;
}

/* A control variate. If the best's later trials show that the shared dice were unkind to it, they
 * were probably unkind to the other too, by `slope` times as much. */
Standing estimate_against(const Rollout *rollout, int candidate, int best)
{
    int shared = trials_done(&rollout->candidates[candidate]);
    Estimate own = estimate_equity(rollout, candidate);
    Estimate gap = estimate_gap(rollout, best, candidate);
    Estimate lead = estimate_equity(rollout, best);
    Estimate early = estimate_first_trials(&rollout->candidates[best], shared);
    if (shared == trials_done(&rollout->candidates[best]) || !(variance_of(early) > 0))
        return (Standing){own, {lead.mean - own.mean, gap.standard_error}};

    double covariance = (variance_of(own) + variance_of(early) - variance_of(gap)) / 2;
    double slope = covariance / variance_of(early);
    double unexplained = fmax(variance_of(own) - slope * covariance, 0);
    double equity = own.mean + slope * (lead.mean - early.mean);
    return (Standing){
        {equity, sqrt(unexplained + slope * slope * variance_of(lead))},
        {lead.mean - equity, sqrt(unexplained + (1 - slope) * (1 - slope) * variance_of(lead))}};
}

Estimate estimate_chance(const Rollout *rollout, int candidate, ResultSet results)
{
    float counts[RESULTS];
    for (int result = 0; result < RESULTS; result++)
        counts[result] = (float)(results >> result & 1);
    const Candidate *played = &rollout->candidates[candidate];
    Strata strata = {0};
    for (int trial = 0; trial < trials_done(played); trial++)
        strata_add(&strata, expected_payoff(trial_of(played, trial)->chances, counts));
    return strata_estimate(&strata);
}

Chances estimate_chances(const Rollout *rollout, int candidate)
{
    Chances chances;
    ResultSet seen = 0;
    for (int result = 0; result < RESULTS; result++) {
        chances.chance[result] = (float)estimate_chance(rollout, candidate, 1U << result).mean;
        seen |= (unsigned)(chances.chance[result] > 0) << result;
    }
    return chances_normalised(chances, seen ? seen : ALL_RESULTS);
}

void rank_candidates(const Rollout *rollout, int order[MAX_CANDIDATES])
{
    const double last_place = 1e6; /* a retired play ranks below all that went on */
    double equities[MAX_CANDIDATES];
    for (int i = 0; i < rollout->count; i++) {
        bool was_dropped = trials_done(&rollout->candidates[i]) < rollout_trials(rollout);
        equities[i] = estimate_equity(rollout, i).mean - (was_dropped ? last_place : 0);
        int place = i;
        for (; place > 0 && equities[order[place - 1]] < equities[i]; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}

CubeDecision rolled_out_cube(const Rollout *rollout, const Met *met)
{
    Stakes stakes;
    stakes_of(&rollout->position, met, &stakes);
    Estimate kept = estimate_equity(rollout, CANDIDATE_NO_DOUBLE);
    Estimate taken =
        rollout->count > 1 ? estimate_equity(rollout, CANDIDATE_DOUBLE_TAKE) : (Estimate){0};
    CubeDecision decision =
        cube_decision(&stakes, estimate_chances(rollout, CANDIDATE_NO_DOUBLE), (float)kept.mean,
                      (float)taken.mean, rollout->settings.plies);
    decision.method = BY_ROLLOUT;
    decision.standard_errors[0] = (float)kept.standard_error;
    decision.standard_errors[1] = (float)taken.standard_error;
    return decision;
}
