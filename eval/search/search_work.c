#include "eval/search/search_work.h"

#include "base/ordered.h"

typedef struct {
    const SearchWork *work;
    Searcher *searchers[MAX_THREADS];
} Team;

static void produce(void *context, int64_t item, int thread, void *result)
{
    const Team *team = context;
    team->work->produce(team->work->context, item, team->searchers[thread], result);
}

static bool consume(void *context, int64_t item, void *result)
{
    const Team *team = context;
    return team->work->consume(team->work->context, item, result);
}

bool search_in_order(const Engine *engine, int threads, const SearchWork *work, Error *error)
{
    Team team = {work};
    OrderedWork ordered = {work->first, work->end, work->result_size, &team,
                           produce,     consume,   work->discard};
    Pool *pool = pool_create(threads, error);
    bool ok = pool && searchers_create(engine, threads, team.searchers, error) &&
              run_in_order(pool, &ordered, error);
    searchers_destroy(team.searchers, threads);
    pool_destroy(pool);
    return ok;
}
