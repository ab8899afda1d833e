#include "eval/search/search_work.h"

#include "base/ordered.h"

typedef struct {
    const SearchWork *work;
    Searcher *const *searchers;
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

bool share_out_searches(Searcher *searcher, const SearchWork *work, Error *error)
{
    Team team = {.work = work, .searchers = searcher_helpers(searcher, error)};
    OrderedWork ordered = {.first = work->first,
                           .end = work->end,
                           .result_size = work->result_size,
                           .context = &team,
                           .produce = produce,
                           .consume = consume,
                           .discard = work->discard};
    return team.searchers && run_in_order(searcher_pool(searcher), &ordered, error);
}

bool search_in_order(const Engine *engine, int threads, const SearchWork *work, Error *error)
{
    Searcher *searcher = searcher_create(engine, threads, error);
    bool ok = searcher && share_out_searches(searcher, work, error);
    searcher_destroy(searcher);
    return ok;
}
