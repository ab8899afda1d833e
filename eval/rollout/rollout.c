#include "eval/rollout/rollout.h"

#include "base/common.h"
#include "eval/rollout/rollout_result.h"
#include "eval/search/search_work.h"

#include <assert.h>
#include <math.h>

static const double CLEAR_Z_SCORE = 3.5; /* above 1.96, because it is tested many times */
enum { TRIALS_BEFORE_STOPPING = 4 * THROWS };

void rollout_begin(Rollout *rollout, const Position *position, RolloutSettings settings)
{
    *rollout = (Rollout){.position = position_without_offer(position), .settings = settings};
    if (!is_rolled(position->dice))
        rollout->count = why_no_double(position) ? 1 : 2;
}

void rollout_add_play(Rollout *rollout, const Play *play)
{
    for (int i = 0; i < rollout->count; i++)
        if (is_same_play(&rollout->position.board, &rollout->candidates[i].play, play))
            return;
    if (rollout->count < MAX_CANDIDATES)
        rollout->candidates[rollout->count++].play = *play;
}

void rollout_free(Rollout *rollout)
{
    for (int i = 0; i < rollout->count; i++)
        buffer_free(&rollout->candidates[i].trials);
}

int rollout_trials(const Rollout *rollout)
{
    int most = 0;
    for (int i = 0; i < rollout->count; i++)
        most = MAX(most, trials_done(&rollout->candidates[i]));
    return most;
}

static bool is_clear(Estimate gap)
{
    return fabs(gap.mean) >= CLEAR_Z_SCORE * gap.standard_error;
}

static bool is_cube_action_clear(const Rollout *rollout)
{
    Estimate kept = estimate_equity(rollout, CANDIDATE_NO_DOUBLE);
    Estimate taken = estimate_equity(rollout, CANDIDATE_DOUBLE_TAKE);
    kept.mean -= 1; /* against a pass */
    taken.mean -= 1;
    Estimate doubling = estimate_gap(rollout, CANDIDATE_DOUBLE_TAKE, CANDIDATE_NO_DOUBLE);
    return is_clear(taken) && is_clear(taken.mean < 0 ? doubling : kept);
}

/* Stops the trials of plays that are clearly worse. Returns whether the decision is still open. */
static bool retire_the_beaten(Rollout *rollout)
{
    if (rollout->count == 1)
        return true;
    if (!is_rolled(rollout->position.dice))
        return !is_cube_action_clear(rollout);
    int order[MAX_CANDIDATES];
    rank_candidates(rollout, order);
    bool in_doubt = false;
    for (int i = 1; i < rollout->count; i++) {
        Candidate *candidate = &rollout->candidates[order[i]];
        if (!candidate->retired && is_clear(estimate_gap(rollout, order[0], order[i])))
            candidate->retired = true;
        in_doubt |= !candidate->retired;
    }
    return in_doubt;
}

typedef struct {
    Rollout *rollout;
    const RolloutPlan *plan;
    int trials_before[MAX_CANDIDATES];
    int next_check;
    bool is_out_of_memory;
} Run;

static bool needs_trial(const Run *run, int candidate, int64_t trial)
{
    return trial >= run->trials_before[candidate] && !run->rollout->candidates[candidate].retired;
}

static void play_trials(void *context, int64_t trial, Searcher *searcher, void *result)
{
    const Run *run = context;
    for (int i = 0; i < run->rollout->count; i++)
        if (needs_trial(run, i, trial))
            ((Trial *)result)[i] = play_trial(searcher, run->rollout, i, (int)trial);
}

static bool keep_trials(void *context, int64_t trial, void *result)
{
    Run *run = context;
    if (is_cancelled(run->rollout))
        return false;
    for (int i = 0; i < run->rollout->count; i++) {
        Buffer *trials = &run->rollout->candidates[i].trials;
        if (needs_trial(run, i, trial))
            buffer_write(trials, (Trial *)result + i, sizeof(Trial));
        run->is_out_of_memory |= trials->exhausted;
    }
    int done = (int)trial + 1;
    if (run->plan->stops_when_clear && done >= run->next_check && done % THROWS == 0) {
        run->next_check = done + done / 8; /* checking reads every trial, so it grows rarer */
        if (!retire_the_beaten(run->rollout))
            return false;
    }
    const RolloutPlan *plan = run->plan;
    return !run->is_out_of_memory && (!plan->goes_on || plan->goes_on(plan->context, done));
}

bool rollout_run(Rollout *rollout, Searcher *searcher, const RolloutPlan *plan, Error *error)
{
    assert(rollout->count <= MAX_CANDIDATES);
    Run run = {.rollout = rollout,
               .plan = plan,
               .next_check = MAX(TRIALS_BEFORE_STOPPING, rollout_trials(rollout) + 1)};
    SearchWork work = {.first = plan->trials,
                       .end = plan->trials,
                       .result_size = MAX_CANDIDATES * sizeof(Trial),
                       .context = &run,
                       .produce = play_trials,
                       .consume = keep_trials};
    for (int i = 0; i < rollout->count; i++) {
        run.trials_before[i] = trials_done(&rollout->candidates[i]);
        rollout->candidates[i].retired = false;
        work.first = MIN(work.first, run.trials_before[i]);
    }
    return can_judge(searcher_engine(searcher), &rollout->position, error) &&
           share_out_searches(searcher, &work, error) &&
           (!run.is_out_of_memory || out_of_memory(error)) &&
           (rollout_trials(rollout) > 0 || failed(error, "the rollout was cancelled"));
}
