#include "apps/arena/arena.h"

#include "apps/arena/differences.h"
#include "base/common.h"
#include "base/ordered.h"

#include <assert.h>

/* What one thread plays with. */
typedef struct {
    Bot *bots[MAX_BOTS];
    Searcher *referee;
} Worker;

/* What a thread hands back for one round. */
typedef struct {
    Round round;
    Match matches[ROUND_LENGTH];
    Error fault;
} Report;

typedef struct {
    Arena *arena;
    Worker *workers;
    Error *error;
    bool has_failed;
} Run;

/* The work is numbered so that every duel of a round robin has had as many rounds at any time. */
static Duel *duel_of(Arena *arena, int64_t item)
{
    return &arena->duels[item % arena->duel_count];
}

/* Plays the round's next game or match. */
static bool play_next(Arena *arena, int64_t item, const Worker *worker, const Position *start,
                      Report *report)
{
    const ArenaPlan *plan = &arena->plan;
    const int *bots = duel_of(arena, item)->bots;
    Round *round = &report->round;
    int seat = round->played; /* the first bot's */
    Table table = {.bots = {worker->bots[bots[seat]], worker->bots[bots[!seat]]},
                   .names = {arena->bots[bots[seat]].name, arena->bots[bots[!seat]].name},
                   .cancelled = plan->cancelled};
    Deal deal = {.seed = plan->seed,
                 .game = (uint64_t)item * ROUND_LENGTH + (plan->no_duplicate ? seat : 0)};
    Match *match = &report->matches[seat];
    *match = (Match){.length = plan->match_length, .rules = plan->rules};
    if (!table_play(&table, match, start, deal, &report->fault))
        return false;

    round_add(round, match, plan->no_luck ? NULL : worker->referee, plan->luck_plies);
    clock_add(&round->stats[0].clock, table.clocks[seat]);
    clock_add(&round->stats[1].clock, table.clocks[!seat]);
    return plan->difference_trials == 0 ||
           judge_differences(&table, match, seat, worker->referee, plan->difference_trials, deal,
                             &round->differences, &report->fault);
}

static void play_round(void *context, int64_t item, int thread, void *result)
{
    const Run *run = context;
    const ArenaPlan *plan = &run->arena->plan;
    Report *report = result;
    int64_t number = item / run->arena->duel_count;
    const ListedStart *start = plan->starts ? start_at(plan->starts, number) : NULL;
    report->round.kind = start ? start->kind : NO_KIND;
    while (report->round.played < MIN(ROUND_LENGTH, plan->games - number * ROUND_LENGTH))
        if (!play_next(run->arena, item, &run->workers[thread], start ? &start->position : NULL,
                       report))
            return;
    report->fault.kind = ERROR_NONE;
}

static void discard_round(void *result)
{
    for (int i = 0; i < ROUND_LENGTH; i++)
        match_free(&((Report *)result)->matches[i]);
}

static bool count_round(void *context, int64_t item, void *result)
{
    Run *run = context;
    Arena *arena = run->arena;
    const ArenaPlan *plan = &arena->plan;
    const Report *report = result;
    Duel *duel = duel_of(arena, item);
    /* After a cancellation no round counts, as one of its searches may have been cut short. */
    bool is_cancelled = plan->cancelled && *plan->cancelled;

    if (!is_cancelled && report->fault.kind != ERROR_NONE) {
        *run->error = report->fault;
        run->has_failed = true;
    } else if (!is_cancelled) {
        duel_add(duel, &report->round);
        if (arena->rounds)
            buffer_write(arena->rounds, &report->round, sizeof(Round));
        run->has_failed =
            arena->after_round &&
            !arena->after_round(arena, duel, report->matches, report->round.played, run->error);
    }
    discard_round(result);
    bool is_decided =
        plan->stops_at_verdict && duel_verdict(duel, plan->hypotheses) != VERDICT_OPEN;
    return !is_cancelled && !run->has_failed && !is_decided;
}

static bool worker_create(const Arena *arena, Worker *worker, Error *error)
{
    for (int i = 0; i < arena->bot_count; i++)
        if (!(worker->bots[i] = bot_create(&arena->bots[i], arena->plan.rules, error)))
            return failed_in(error, "%.150s", arena->bots[i].name);
    return (worker->referee = searcher_create(&arena->plan.referee, 1, error));
}

void arena_pair_bots(Arena *arena)
{
    assert(arena->bot_count >= 2 && arena->bot_count <= MAX_BOTS);
    arena->duel_count = 0;
    for (int first = 0; first < arena->bot_count; first++)
        for (int second = first + 1; second < arena->bot_count; second++)
            arena->duels[arena->duel_count++] =
                (Duel){.bots = {first, second}, .is_match = arena->plan.match_length != MONEY};
}

bool arena_run(Arena *arena, Error *error)
{
    arena_pair_bots(arena);
    int64_t rounds = rounds_of_each_duel(&arena->plan);
    int64_t first = part_first(arena->plan.part, rounds) * arena->duel_count;
    int64_t end = part_end(arena->plan.part, rounds) * arena->duel_count;
    int threads = (int)CLAMP(end - first, 1, arena->plan.threads);
    Run run = {.arena = arena, .workers = allocate(threads, sizeof(Worker)), .error = error};
    OrderedWork work = {.first = first,
                        .end = end,
                        .result_size = sizeof(Report),
                        .context = &run,
                        .produce = play_round,
                        .consume = count_round,
                        .discard = discard_round};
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
