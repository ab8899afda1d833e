/* What a rollout's trials say, and how sure they are. Each candidate needs at least one trial. */
#pragma once

#include "eval/rollout/rollout.h"

typedef struct {
    double mean;
    double standard_error; /* not a number after a single trial */
} Estimate;

Estimate estimate_equity(const Rollout *rollout, int candidate);

/* The first's equity less the second's, over the trials that both have played. */
Estimate estimate_gap(const Rollout *rollout, int first, int second);

typedef struct {
    Estimate equity, loss;
} Standing;

/* From all the trials of both, of which `best` has at least as many. */
Standing estimate_against(const Rollout *rollout, int candidate, int best);

/* The chance of any of these results. */
Estimate estimate_chance(const Rollout *rollout, int candidate, ResultSet results);
Chances estimate_chances(const Rollout *rollout, int candidate);

/* Fills `order` with the plays: those rolled out longest first, and then the best. */
void rank_candidates(const Rollout *rollout, int order[MAX_CANDIDATES]);

CubeDecision rolled_out_cube(const Rollout *rollout, const Met *met);
