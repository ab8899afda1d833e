#include "eval/search/searcher.h"

#include "base/common.h"
#include "base/os/clock.h"

#include <assert.h>

const char *const BREADTH_NAMES[] = {"normal", "wide", "all", NULL};

static Searcher *create(const Engine *engine, int threads, Tree *borrowed, Error *error)
{
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher)
        return null_because(out_of_memory(error));
    searcher->engine = *engine;
    searcher->search.parameters = engine->parameters ? engine->parameters : &SEARCH_PARAMETERS;
    searcher->borrows_trees = (searcher->trees[0] = borrowed);
    bool ok = (searcher->pool = pool_create(threads, error));
    for (int i = 0; ok && !borrowed && i < threads; i++)
        ok = (searcher->trees[i] = tree_create(engine->model, engine->backend, error));
    if (ok)
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

Searcher *searcher_create(const Engine *engine, int threads, Error *error)
{
    return create(engine, threads, NULL, error);
}

void searcher_destroy(Searcher *searcher)
{
    if (!searcher)
        return;
    for (int i = 0; i < MAX_THREADS; i++) {
        searcher_destroy(searcher->helpers[i]);
        tree_destroy(searcher->borrows_trees ? NULL : searcher->trees[i]);
    }
    pool_destroy(searcher->pool);
    free(searcher);
}

Pool *searcher_pool(const Searcher *searcher)
{
    return searcher->pool;
}

Searcher *const *searcher_helpers(Searcher *searcher, Error *error)
{
    for (int i = 0; i < pool_threads(searcher->pool); i++)
        if (!searcher->helpers[i] &&
            !(searcher->helpers[i] = create(&searcher->engine, 1, searcher->trees[i], error)))
            return NULL;
    return searcher->helpers;
}

const Engine *searcher_engine(const Searcher *searcher)
{
    return &searcher->engine;
}

const SearchParameters *searcher_parameters(const Searcher *searcher)
{
    return searcher->search.parameters;
}

bool can_judge(const Engine *engine, const Position *position, Error *error)
{
    return position_check_playable(position, error) &&
           met_covers(engine->met, position->score, error);
}

const Stakes *searcher_stakes(const Searcher *searcher)
{
    return &searcher->search.valuation->stakes;
}

Symptoms searcher_symptoms(const Searcher *searcher, Chances chances)
{
    return first_symptoms(&searcher->search, &searcher->root, chances);
}

/* Of all that equities depend on. The size of a unit is not part of that. */
static uint64_t stakes_key(const Stakes *stakes)
{
    const int rules[] = {stakes->doubles_below[OWNER_OWN],
                         stakes->doubles_below[OWNER_OPP],
                         (int)stakes->owner,
                         (int)stakes->triple,
                         stakes->is_money,
                         stakes->jacoby,
                         stakes->beavers};
    uint64_t key = GOLDEN_RATIO;
    for (int i = 0; i < COUNT_OF(rules); i++)
        key = hash_mixed(key, (uint64_t)rules[i]);
    for (int level = 0; level <= top_level(stakes); level++)
        for (int result = 0; result < RESULTS; result++)
            key = hash_with_float(key, stakes->payoffs[OWNER_OWN][level][result]);
    return key;
}

/* Asking the stakes net takes as long as a few evaluations, so its answers are kept. */
static const Valuation *valuation_for(Searcher *searcher, const Stakes *stakes, uint64_t key)
{
    KeptValuations *kept = &searcher->valuations;
    for (int i = 0; i < KEPT_VALUATIONS; i++)
        if (kept->keys[i] == key && stakes_equal(&kept->entries[i].stakes, stakes))
            return &kept->entries[i];
    int place = kept->oldest;
    kept->oldest = (place + 1) % KEPT_VALUATIONS;
    kept->keys[place] = key;
    valuation_init(&kept->entries[place], stakes, searcher->engine.model);
    return &kept->entries[place];
}

void begin_question(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    assert(limits->plies >= 0 && limits->plies <= MAX_PLIES);
    Search *search = &searcher->search;
    Stakes stakes;
    stakes_of(position, searcher->engine.met, &stakes);
    uint64_t key = stakes_key(&stakes);
    search->valuation = valuation_for(searcher, &stakes, key);
    search->use_tables = !limits->no_tables;
    search->key = hash_mixed(key, search->use_tables);
    search->deadline = limits->seconds > 0 ? wall_seconds() + limits->seconds : 0;
    search->cancelled = limits->cancelled;
    atomic_store_explicit(&search->abandoned, false, memory_order_relaxed);
    for (int i = 0; i < pool_threads(searcher->pool); i++)
        tree_join(searcher->trees[i], search);
    searcher->effort = effort_of(search->parameters, limits->plies, limits->breadth);
    searcher->root = (Node){.board = position->board,
                            .side = OWNER_OWN,
                            .states = 1U << cube_state(0, position->cube.owner)};
}

Evaluator *searcher_evaluator(Searcher *searcher, const Position *position,
                              const SearchLimits *limits)
{
    begin_question(searcher, position, limits);
    return tree_evaluator(searcher->trees[0]);
}

int64_t searcher_evaluations(const Searcher *searcher)
{
    int64_t evaluations = 0;
    for (int i = 0; i < pool_threads(searcher->pool); i++)
        evaluations += tree_evaluations(searcher->trees[i]);
    return evaluations;
}

typedef struct {
    Searcher *searcher;
    Subtree *const *subtrees;
    int tasks[MOST_CONTENDERS]; /* of each subtree */
} Steps;

static void step_task(void *context, int task, int thread)
{
    const Steps *steps = context;
    int subtree = 0;
    while (task >= steps->tasks[subtree])
        task -= steps->tasks[subtree++];
    do_task(steps->searcher->trees[thread], steps->subtrees[subtree], task);
}

bool take_steps(Searcher *searcher, Subtree *const *subtrees, int count)
{
    assert(count >= 1 && count <= MOST_CONTENDERS);
    if (search_should_stop(&searcher->search))
        return false;
    Steps steps = {.searcher = searcher, .subtrees = subtrees};
    int tasks = 0;
    for (int i = 0; i < count; i++)
        tasks += steps.tasks[i] = open_step(subtrees[i], pool_threads(searcher->pool) / count);
    if (tasks > 0)
        pool_run(searcher->pool, tasks, step_task, &steps);
    for (int i = 0; i < count; i++)
        close_step(&searcher->search, subtrees[i]);
    return !searcher->search.abandoned;
}

JudgedPlay judged_by_value(const Searcher *searcher, const Play *play, CubefulValue value,
                           int plies)
{
    back_up(&searcher->search, &searcher->root, &value);
    return (JudgedPlay){.play = *play,
                        .chances = value.chances,
                        .equity = value.equity[lowest(searcher->root.states)],
                        .plies = plies};
}

typedef struct {
    Searcher *searcher;
    JudgedPlay *plays;
    int plies;
} EachPlay;

static void play_task(void *context, int task, int thread)
{
    const EachPlay *each = context;
    const Searcher *searcher = each->searcher;
    JudgedPlay *play = &each->plays[task];
    Node node = node_after(&searcher->search, &searcher->root, &play->play);
    CubefulValue value;
    search_node(searcher->trees[thread], &node, each->plies,
                (Sampling){.tolerance = searcher->effort.tolerance}, &value);
    *play = judged_by_value(searcher, &play->play, value, each->plies);
}

bool search_each_play(Searcher *searcher, JudgedPlay *plays, int count, int plies)
{
    pool_run(searcher->pool, count, play_task, &(EachPlay){searcher, plays, plies});
    return !searcher->search.abandoned;
}
