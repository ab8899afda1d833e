/* Playing a decision's alternatives out many times, with the same dice for each. */
#pragma once

#include "eval/rollout/memo.h"
#include "eval/share.h"

enum { MAX_CANDIDATES = 32, MAX_TRIALS = 1000000 };
enum { CANDIDATE_NO_DOUBLE, CANDIDATE_DOUBLE_TAKE }; /* of a position without dice */

typedef struct {
    int64_t seed;
    int plies;
    Breadth breadth;
    int truncate; /* after so many turns; 0 to play on */
    bool no_tables, no_variance_reduction;
    int cube_plies;               /* `plies` is only for plays */
    int early_plies, early_turns; /* for the first turns' plays; the cube then gets at least that */
} RolloutSettings;

/* For the side on roll in the question. With luck taken out, chances can stray from [0, 1]. */
typedef struct {
    Chances chances;
    float equity;
} Trial;

typedef struct {
    Play play;
    Buffer trials;
    atomic_bool retired; /* clearly worse, so it needs no more trials */
} Candidate;

typedef struct {
    Position position;
    RolloutSettings settings;
    bool has_trials_of_former_net; /* loaded from a file that an earlier built-in net made */
    const atomic_bool *cancelled;  /* may be NULL; the trials in progress are then dropped */
    Part part;                     /* of `all_trials`, if it has only a share of them */
    int all_trials;
    int trials_needed; /* to reach a plan's `within`, as far as can be told; otherwise 0 */
    bool is_answered;  /* one of the plan's rules for stopping was met */
    Memo *memo;
    int count;
    Candidate candidates[MAX_CANDIDATES];
} Rollout;

/* Without dice the candidates are the cube actions. With dice, add plays. Free it afterwards. */
void rollout_begin(Rollout *rollout, const Position *position, RolloutSettings settings);
void rollout_add_play(Rollout *rollout, const Play *play);
void rollout_free(Rollout *rollout);

static inline int trials_done(const Candidate *candidate)
{
    return (int)(candidate->trials.size / sizeof(Trial));
}

static inline const Trial *trial_of(const Candidate *candidate, int trial)
{
    return (const Trial *)candidate->trials.data + trial;
}

static inline bool is_cancelled(const Rollout *rollout)
{
    return rollout->cancelled && *rollout->cancelled;
}

int rollout_trials(const Rollout *rollout); /* of the candidate with the most */

/* A trial's result depends only on its number and the candidate, and not on earlier trials. */
Trial play_trial(Searcher *searcher, const Rollout *rollout, int candidate, int trial);

typedef struct {
    int trials; /* in all */
    bool stops_when_clear;
    bool (*goes_on)(void *context, int trials); /* asked after each trial; may be NULL */
    void *context;

    /* If not 0, it stops once each contender's loss is known to this, at 95%. A play that is
     * clearly beaten is no contender, unless it is among the best `fewest_contenders`. */
    double within;
    int fewest_contenders;
} RolloutPlan;

/* On the searcher's threads. */
bool rollout_run(Rollout *rollout, Searcher *searcher, const RolloutPlan *plan, Error *error);
