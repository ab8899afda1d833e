#include "eval/rollout/gap.h"

PositionGaps measure_position_gaps(Searcher *searcher, const Position *position,
                                   const SearchLimits *limits, RolloutSettings settings, int trials)
{
    Position unrolled = position_without_offer(position);
    unrolled.dice = (Dice){0};
    CubeDecision said = judge_cube(searcher, &unrolled, limits);
    FREED_BY(rollout_free) Rollout rollout;
    rollout_begin(&rollout, &unrolled, settings);

    PositionGaps gaps = {.said = said};
    for (int i = 0; i < trials; i++) {
        Trial kept = play_trial(searcher, &rollout, CANDIDATE_NO_DOUBLE, i);
        tally_add(&gaps.trials[GAP_IN_WINS], win_chance(said.chances) - win_chance(kept.chances));
        tally_add(&gaps.trials[GAP_IN_NO_DOUBLE], said.no_double - kept.equity);
        if (said.can_double)
            tally_add(&gaps.trials[GAP_IN_DOUBLE_TAKE],
                      said.double_take -
                          play_trial(searcher, &rollout, CANDIDATE_DOUBLE_TAKE, i).equity);
    }
    return gaps;
}

void gap_summary_add(GapSummary *summary, const Tally *trials)
{
    if (trials->count < 2)
        return;
    double noise = tally_standard_error(trials);
    tally_add(&summary->gaps, trials->mean);
    tally_add(&summary->squares, trials->mean * trials->mean - noise * noise);
}

GapSize gap_size(const GapSummary *summary)
{
    double mean = summary->squares.mean;
    double margin = tally_ci95(&summary->squares);
    return (GapSize){.size = sqrt(fmax(mean, 0)),
                     .low = sqrt(fmax(mean - margin, 0)),
                     .high = sqrt(fmax(mean + margin, 0))};
}
