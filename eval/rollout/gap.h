/* How far a search is from the same net's rollouts. It needs no outside opinion, and shows the
 * errors that a whole future shares, which looking ahead does not. */
#pragma once

#include "base/tally.h"
#include "eval/rollout/rollout.h"

typedef enum { GAP_IN_WINS, GAP_IN_NO_DOUBLE, GAP_IN_DOUBLE_TAKE, GAP_FIGURES } GapFigure;

/* For each figure, the search's answer less each trial's result. There are none for double, take
 * where the side on roll cannot double. */
typedef struct {
    Tally trials[GAP_FIGURES];
    CubeDecision said; /* by the search */
} PositionGaps;

/* The position's dice are ignored. */
PositionGaps measure_position_gaps(Searcher *searcher, const Position *position,
                                   const SearchLimits *limits, RolloutSettings settings,
                                   int trials);

/* One figure's gaps over many positions. */
typedef struct {
    Tally gaps;
    Tally squares; /* each less its rollout's variance, which the noise adds on average */
} GapSummary;

void gap_summary_add(GapSummary *summary, const Tally *trials);

/* The root mean square of the gaps, less the rollouts' noise, and its 95% interval. */
typedef struct {
    double size, low, high;
} GapSize;

GapSize gap_size(const GapSummary *summary);
