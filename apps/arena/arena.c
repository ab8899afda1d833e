#include "apps/arena/arena.h"

#include "apps/arena/differences.h"
#include "base/common.h"
#include "base/ordered.h"
#include "eval/luck.h"

/* What one thread plays with. */
typedef struct {
    Bot *bots[MAX_BOTS];
    Searcher *referee;
} Worker;

typedef struct {
    Round round;
    Error fault;
} Report;

typedef struct {
    Arena *arena;
    Worker *workers;
    Error *error;
    bool has_failed;
} Run;

/* Round r of duel d is item r * duel_count + d, so a round robin stays level as it goes. */
static bool play_one(const Run *run, int64_t item, const Worker *worker, int seat, Round *round,
                     Error *error)
{
    const Arena *arena = run->arena;
    const ArenaPlan *plan = &arena->plan;
    const int *bots = arena->duels[item % arena->duel_count].bots;
    Table table = {{worker->bots[bots[seat]], worker->bots[bots[!seat]]},
                   {arena->bots[bots[seat]].name, arena->bots[bots[!seat]].name},
                   .cancelled = plan->cancelled};
    Deal deal = {plan->seed, (uint64_t)item * 2 + (plan->no_duplicate ? seat : 0)};
    Match *match = &round->matches[seat];
    *match = (Match){.length = plan->match_length, .rules = plan->rules};
    const ListedStart *start =
        plan->starts ? start_at(plan->starts, item / arena->duel_count) : NULL;
    round->kind = start ? start->kind : NO_KIND;
    if (!table_play(&table, match, start ? &start->position : NULL, deal, error))
        return false;

    int sign = seat == 0 ? 1 : -1;
    for (int i = 0; !plan->no_luck && i < match_game_count(match); i++)
        round->luck[seat] +=
            sign * luck_of_game(worker->referee, match_game(match, i), plan->luck_plies);
    for (int bot = 0; bot < 2; bot++) {
        round->clocks[bot].seconds += table.clocks[bot ^ seat].seconds;
        round->clocks[bot].decisions += table.clocks[bot ^ seat].decisions;
    }
    Differences found = {0};
    if (plan->difference_trials > 0 &&
        !judge_differences(&table, match, worker->referee, plan->difference_trials, deal, &found,
                           error))
        return false;
    round->differences.decisions += found.decisions;
    round->differences.differing += found.differing;
    round->differences.gain += sign * found.gain;
    return true;
}

static void play_round(void *context, int64_t item, int thread, void *result)
{
    const Run *run = context;
    Report *report = result;
    Round *round = &report->round;
    round->count = (int)MIN(2, run->arena->plan.games - item / run->arena->duel_count * 2);
    for (int seat = 0; seat < round->count; seat++)
        if (!play_one(run, item, &run->workers[thread], seat, round, &report->fault))
            return;
    report->fault.kind = ERROR_NONE;
}

static void discard_round(void *result)
{
    round_free(&((Report *)result)->round);
}

static bool count_round(void *context, int64_t item, void *result)
{
    Run *run = context;
    Arena *arena = run->arena;
    const ArenaPlan *plan = &arena->plan;
    const Report *report = result;
    Duel *duel = &arena->duels[item % arena->duel_count];
    bool is_cancelled = plan->cancelled && *plan->cancelled; /* it may have cut a search short */

    if (!is_cancelled && report->fault.kind != ERROR_NONE) {
        *run->error = report->fault;
        run->has_failed = true;
    } else if (!is_cancelled) {
        duel_add(duel, &report->round);
        run->has_failed =
            arena->after_round && !arena->after_round(arena, duel, &report->round, run->error);
    }
    discard_round(result);
    bool is_decided = plan->stops_at_verdict && duel_verdict(duel, plan->match_length != MONEY,
                                                             plan->hypotheses) != VERDICT_OPEN;
    return !is_cancelled && !run->has_failed && !is_decided;
}

static bool worker_create(const Arena *arena, Worker *worker, Error *error)
{
    for (int i = 0; i < arena->bot_count; i++)
        if (!(worker->bots[i] = bot_create(&arena->bots[i], arena->plan.rules, error)))
            return failed_in(error, "%.150s", arena->bots[i].name);
    return (worker->referee = searcher_create(&arena->plan.referee, 1, error));
}

bool arena_run(Arena *arena, Error *error)
{
    arena->duel_count = 0;
    for (int first = 0; first < arena->bot_count; first++)
        for (int second = first + 1; second < arena->bot_count; second++)
            arena->duels[arena->duel_count++] = (Duel){.bots = {first, second}};

    int64_t rounds = (arena->plan.games + 1) / 2 * arena->duel_count;
    int threads = (int)CLAMP(rounds, 1, arena->plan.threads);
    Run run = {arena, allocate(threads, sizeof(Worker)), error, false};
    OrderedWork work = {0, rounds, sizeof(Report), &run, play_round, count_round, discard_round};
    Pool *pool = NULL;
    bool ok =
        (run.workers || out_of_memory(error)) &&
        met_covers(arena->plan.referee.met, (Score){.length = arena->plan.match_length}, error);
    for (int i = 0; ok && i < threads; i++)
        ok = worker_create(arena, &run.workers[i], error);
    ok = ok && (pool = pool_create(threads, error)) && run_in_order(pool, &work, error) &&
         !run.has_failed;

    pool_destroy(pool);
    for (int i = 0; run.workers && i < threads; i++) {
        for (int bot = 0; bot < arena->bot_count; bot++)
            bot_destroy(run.workers[i].bots[bot]);
        searcher_destroy(run.workers[i].referee);
    }
    free(run.workers);
    return ok;
}
