#include "eval/rollout/rollout.h"

#include "base/common.h"
#include "eval/rollout/rollout_result.h"
#include "eval/search/search_work.h"

#include <assert.h>
#include <math.h>

static const double Z_SCORE_OF_95 = 1.96;
static const double CLEAR_Z_SCORE = 3.5; /* above 1.96, because it is tested many times */

/* Every look is a chance to stop on a lucky streak, or before the rare large results have shown the
 * true variance. Looking sooner or more often left 95% intervals that held only 91% of the time. */
enum { TRIALS_BEFORE_STOPPING = 8 * THROWS };
static const double GROWTH_BETWEEN_LOOKS = 1.5;

void rollout_begin(Rollout *rollout, const Position *position, RolloutSettings settings)
{
    *rollout = (Rollout){
        .position = position_without_offer(position), .settings = settings, .memo = memo_create()};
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
    free(rollout->memo);
    rollout->memo = NULL;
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

/* Where a decision stands. */
typedef struct {
    bool is_clear;
    double widest_error; /* the largest standard error of a contender's loss */
} Outlook;

/* A cube action's losses follow from its two equities and their gap. A lone candidate has no loss,
 * so its equity stands in for one. */
static Outlook review_equities(const Rollout *rollout)
{
    Outlook outlook = {.widest_error = estimate_equity(rollout, 0).standard_error};
    if (rollout->count == 1)
        return outlook;
    Estimate taken = estimate_equity(rollout, CANDIDATE_DOUBLE_TAKE);
    Estimate doubling = estimate_gap(rollout, CANDIDATE_DOUBLE_TAKE, CANDIDATE_NO_DOUBLE);
    outlook.is_clear = is_cube_action_clear(rollout);
    outlook.widest_error = MAX(outlook.widest_error, taken.standard_error);
    if (taken.mean < 1)
        outlook.widest_error = MAX(outlook.widest_error, doubling.standard_error);
    return outlook;
}

/* Also stops the trials of the plays that are clearly worse. */
static Outlook review_plays(Rollout *rollout, int fewest_contenders)
{
    int order[MAX_CANDIDATES];
    rank_candidates(rollout, order);
    Outlook outlook = {.is_clear = true};
    for (int place = 1; place < rollout->count; place++) {
        Candidate *candidate = &rollout->candidates[order[place]];
        if (candidate->retired)
            continue;
        Estimate loss = estimate_gap(rollout, order[0], order[place]);
        outlook.is_clear &= is_clear(loss);
        if (is_clear(loss) && place >= fewest_contenders)
            candidate->retired = true;
        else
            outlook.widest_error = MAX(outlook.widest_error, loss.standard_error);
    }
    return outlook;
}

static bool meets_plan(Rollout *rollout, const RolloutPlan *plan)
{
    Outlook outlook = is_rolled(rollout->position.dice) && rollout->count > 1
                          ? review_plays(rollout, plan->within > 0 ? plan->fewest_contenders : 0)
                          : review_equities(rollout);
    if (plan->stops_when_clear && outlook.is_clear)
        return true;
    if (plan->within == 0)
        return false;
    double excess = Z_SCORE_OF_95 * outlook.widest_error / plan->within;
    rollout->trials_needed = (int)MIN(rollout_trials(rollout) * excess * excess, MAX_TRIALS);
    return excess <= 1;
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
    int number = (int)(part_first(run->rollout->part, run->rollout->all_trials) + trial);
    for (int i = 0; i < run->rollout->count; i++)
        if (needs_trial(run, i, trial))
            ((Trial *)result)[i] = play_trial(searcher, run->rollout, i, number);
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
    const RolloutPlan *plan = run->plan;
    bool may_stop = plan->stops_when_clear || plan->within > 0;
    if (may_stop && !run->is_out_of_memory && done >= run->next_check && done % THROWS == 0) {
        if ((run->rollout->is_answered = meets_plan(run->rollout, plan)))
            return false;
        run->next_check = (int)(done * GROWTH_BETWEEN_LOOKS);
        if (plan->within > 0)
            run->next_check = MIN(run->next_check, run->rollout->trials_needed);
    }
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
