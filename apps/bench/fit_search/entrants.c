#include "apps/bench/fit_search/fitting.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "engine/game.h"
#include "eval/search/search_work.h"

#include <assert.h>

/* What every entrant chose in one position. */
typedef struct {
    Play plays[MOST_ENTRANTS];
    bool doubles[MOST_ENTRANTS];
} Entries;

typedef struct {
    const Position *positions;
    Entries *entries;
    Entrant *entrants;
    int entrant_count;
    int deciding; /* the entrant whose turn it is */
    SearchLimits limits;
} Trials;

/* As a query does it. The result is the number of evaluations. */
static void decide(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Trials *trials = context;
    const Position *position = &trials->positions[number];
    Entries *entries = &trials->entries[number];
    int64_t before = searcher_evaluations(searcher);
    if (is_rolled(position->dice)) {
        entries->plays[trials->deciding] =
            rank_plays(searcher, position, &trials->limits, NONE_NAMED)->plays[0].play;
    } else {
        CubeDecision decision = choose_cube(searcher, position, &trials->limits, false);
        entries->doubles[trials->deciding] = should_double(&decision);
    }
    *(int64_t *)result = searcher_evaluations(searcher) - before;
}

static bool count_evaluations(void *context, int64_t number, void *result)
{
    (void)number;
    Trials *trials = context;
    trials->entrants[trials->deciding].evaluations += (double)*(int64_t *)result;
    return true;
}

static void find_losses(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Trials *trials = context;
    const Position *position = &trials->positions[number];
    const Entries *entries = &trials->entries[number];
    float *losses = result;
    if (is_rolled(position->dice)) {
        const Ranking *ranking = rank_plays(searcher, position, &trials->limits,
                                            (NamedPlays){entries->plays, trials->entrant_count});
        for (int i = 0; i < trials->entrant_count; i++)
            losses[i] =
                play_loss(ranking, place_in_ranking(&position->board, ranking, &entries->plays[i]));
    } else {
        CubeDecision decision = choose_cube(searcher, position, &trials->limits, false);
        for (int i = 0; i < trials->entrant_count; i++)
            losses[i] = doubling_loss(&decision, entries->doubles[i]);
    }
}

static bool add_losses(void *context, int64_t number, void *result)
{
    Trials *trials = context;
    bool is_cube = !is_rolled(trials->positions[number].dice);
    for (int i = 0; i < trials->entrant_count; i++)
        tally_add(&trials->entrants[i].losses[is_cube], 1000 * ((const float *)result)[i]);
    return true;
}

bool try_entrants(Searcher *judge, int plies, const Position *positions, int count,
                  Entrant *entrants, int entrant_count, Error *error)
{
    assert(entrant_count <= MOST_ENTRANTS);
    Trials trials = {.positions = positions,
                     .entries = allocate(count, sizeof(Entries)),
                     .entrants = entrants,
                     .entrant_count = entrant_count};
    bool ok = trials.entries || out_of_memory(error);
    for (; ok && trials.deciding < entrant_count; trials.deciding++) {
        Entrant *entrant = &entrants[trials.deciding];
        Engine engine = *searcher_engine(judge);
        engine.parameters = entrant->parameters;
        trials.limits = (SearchLimits){.plies = entrant->plies};
        SearchWork work = {.end = count,
                           .result_size = sizeof(int64_t),
                           .context = &trials,
                           .produce = decide,
                           .consume = count_evaluations};
        double began = cpu_seconds();
        ok = search_in_order(&engine, pool_threads(searcher_pool(judge)), &work, error);
        entrant->seconds = (cpu_seconds() - began) / count;
        entrant->evaluations /= count;
    }
    trials.limits = (SearchLimits){.plies = plies};
    SearchWork work = {.end = count,
                       .result_size = MOST_ENTRANTS * sizeof(float),
                       .context = &trials,
                       .produce = find_losses,
                       .consume = add_losses};
    ok = ok && share_out_searches(judge, &work, error);
    free(trials.entries);
    return ok;
}
