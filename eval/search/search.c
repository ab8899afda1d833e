#include "eval/search/search.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/search/tunables.h"

#include <assert.h>
#include <math.h>

const char *const BREADTH_NAMES[] = {"normal", "wide", "all", NULL};

enum { NODES_AT_ONCE = 32 };
_Static_assert((int)MOST_DEEPENED <= NODES_AT_ONCE, "all the previewed plays fit in at once");
enum { KEPT_VALUATIONS = 8 }; /* a game meets few stakes: two sides, and a few turns of the cube */

struct Searcher {
    Engine engine;
    Pool *pool;
    Tree *trees[MAX_THREADS];
    bool borrows_trees;
    Searcher *helpers[MAX_THREADS];
    Search search;
    Valuation valuations[KEPT_VALUATIONS];
    int next_valuation; /* to be replaced */
    Ranking ranking;
    JudgedPlay deeper[MAX_PLAYS]; /* joins the ranking once the whole ply is done */

    /* The nodes that the threads are working on. */
    int plies, node_count;
    atomic_int next_roll[NODES_AT_ONCE];
    Node nodes[NODES_AT_ONCE];
    CubefulValue values[NODES_AT_ONCE];
    CubefulValue roll_values[NODES_AT_ONCE][DISTINCT_ROLLS];
    Preview previews[MOST_DEEPENED];
};

static Searcher *create(const Engine *engine, int threads, Tree *borrowed, Error *error)
{
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher)
        return null_because(out_of_memory(error));
    searcher->engine = *engine;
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

bool can_judge(const Engine *engine, const Position *position, Error *error)
{
    return position_check_playable(position, error) &&
           met_covers(engine->met, position->score, error);
}

const Stakes *searcher_stakes(const Searcher *searcher)
{
    return &searcher->search.valuation->stakes;
}

/* Asking the stakes net takes as long as a few evaluations, so the last answers are kept. */
static const Valuation *valuation_for(Searcher *searcher, const Position *position)
{
    Stakes stakes;
    stakes_of(position, searcher->engine.met, &stakes);
    for (int i = 0; i < KEPT_VALUATIONS; i++)
        if (stakes_equal(&searcher->valuations[i].stakes, &stakes))
            return &searcher->valuations[i];
    Valuation *valuation = &searcher->valuations[searcher->next_valuation];
    searcher->next_valuation = (searcher->next_valuation + 1) % KEPT_VALUATIONS;
    valuation_init(valuation, &stakes, searcher->engine.model);
    return valuation;
}

/* Sets every tree up for a new question, and returns its root. */
static Node begin(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    assert(limits->plies >= 0 && limits->plies <= MAX_PLIES);
    Search *search = &searcher->search;
    search->valuation = valuation_for(searcher, position);
    search->use_tables = !limits->no_tables;
    search->filter = PRUNING[limits->breadth].in_tree;
    search->minor_filter = PRUNING[limits->breadth].minor_in_tree;
    search->deadline = limits->seconds > 0 ? wall_seconds() + limits->seconds : 0;
    search->cancelled = limits->cancelled;
    atomic_store_explicit(&search->abandoned, false, memory_order_relaxed);
    for (int i = 0; i < pool_threads(searcher->pool); i++)
        tree_join(searcher->trees[i], search);
    return (Node){.board = position->board,
                  .side = OWNER_OWN,
                  .states = 1U << cube_state(0, position->cube.owner)};
}

static void node_task(void *context, int task, int thread)
{
    Searcher *searcher = context;
    value_rolling(searcher->trees[thread], &searcher->nodes[task], searcher->plies,
                  &searcher->values[task]);
}

/* Each thread starts on a node of its own, whose rolls share much of its cache, and then helps
 * with the others. */
static void rolls_task(void *context, int task, int thread)
{
    Searcher *searcher = context;
    for (int visited = 0; visited < searcher->node_count; visited++) {
        int node = (task + visited) % searcher->node_count;
        for (int roll; (roll = searcher->next_roll[node]++) < DISTINCT_ROLLS;)
            value_of_roll(searcher->trees[thread], &searcher->nodes[node], ROLLS[roll],
                          searcher->plies, &searcher->roll_values[node][roll]);
    }
}

/* Returns false if time ran out. Deep nodes are shared out by roll, to keep every thread busy. */
static bool value_nodes(Searcher *searcher, int count, int plies)
{
    assert(count <= NODES_AT_ONCE);
    searcher->plies = plies;
    if (plies > 0 && search_should_stop(&searcher->search))
        return false;
    if (plies < 2) {
        pool_run(searcher->pool, count, node_task, searcher);
        return plies == 0 || !searcher->search.abandoned;
    }
    searcher->node_count = count;
    for (int i = 0; i < count; i++)
        searcher->next_roll[i] =
            is_settled(&searcher->search, &searcher->nodes[i]) ? DISTINCT_ROLLS : 0;
    pool_run(searcher->pool, pool_threads(searcher->pool), rolls_task, searcher);
    for (int i = 0; i < count; i++) {
        if (is_settled(&searcher->search, &searcher->nodes[i]))
            node_task(searcher, i, 0);
        else
            mean_of_rolls(searcher->roll_values[i], searcher->nodes[i].states,
                          &searcher->values[i]);
    }
    return !searcher->search.abandoned;
}

static Node node_after(const Searcher *searcher, const Node *root, int place)
{
    return (Node){.board = board_next(&root->board, &searcher->ranking.plays[place].play),
                  .side = OWNER_OPP,
                  .states = with_doubles(searcher_stakes(searcher), OWNER_OPP, root->states)};
}

static void preview_task(void *context, int task, int thread)
{
    Searcher *searcher = context;
    const Node *node = &searcher->nodes[task / PREVIEWS];
    int roll = task % PREVIEWS;
    CubefulValue values[2] = {0}; /* at the new depth, and at the one before */
    for (int i = 0; i < 2 && !is_settled(&searcher->search, node); i++)
        value_of_roll(searcher->trees[thread], node, PREVIEWED_ROLLS[roll], searcher->plies - i,
                      &values[i]);
    CubeState state = lowest(node->states);
    searcher->previews[task / PREVIEWS].change[roll] =
        values[1].equity[state] - values[0].equity[state];
}

/* Searches a few rolls after each play, and drops the plays that they show to be beaten. The
 * transposition tables keep those rolls, so they are not searched twice. */
static int thin_by_preview(Searcher *searcher, const Node *root, int count, float volatility,
                           int plies)
{
    searcher->plies = plies;
    for (int i = 0; i < count; i++)
        searcher->nodes[i] = node_after(searcher, root, i);
    pool_run(searcher->pool, count * PREVIEWS, preview_task, searcher);
    return searcher->search.abandoned ? count
                                      : keep_plays_to_finish(&root->board, &searcher->ranking,
                                                             searcher->previews, count, volatility);
}

/* Judges the ranking's first `count` plays at `plies`. Returns false if time ran out. */
static bool deepen(Searcher *searcher, const Node *root, int count, int plies)
{
    const Stakes *stakes = searcher_stakes(searcher);
    JudgedPlay *plays = searcher->ranking.plays;
    for (int first = 0; first < count; first += NODES_AT_ONCE) {
        int nodes = MIN(count - first, NODES_AT_ONCE);
        for (int i = 0; i < nodes; i++)
            searcher->nodes[i] = node_after(searcher, root, first + i);
        if (!value_nodes(searcher, nodes, plies))
            return false;
        for (int i = 0; i < nodes; i++) {
            CubefulValue *value = &searcher->values[i];
            apply_cube_action(stakes, OWNER_OPP, root->states, value);
            searcher->deeper[first + i] =
                (JudgedPlay){.play = plays[first + i].play,
                             .chances = chances_flipped(value->chances),
                             .equity = -value->equity[lowest(root->states)],
                             .plies = plies};
        }
    }
    return true;
}

/* Puts the deeper equities in the ranking. The other plays' equities are shifted by as much as the
 * new best play's changed, so that a loss is always a gap between two equities of one depth. */
static void adopt_deeper(Searcher *searcher, const Board *board, int count)
{
    Ranking *ranking = &searcher->ranking;
    sort_plays(board, searcher->deeper, count);
    const JudgedPlay *best = &searcher->deeper[0];
    float shift =
        best->equity - ranking->plays[place_in_ranking(board, ranking, &best->play)].equity;
    for (int i = count; i < ranking->count; i++)
        ranking->plays[i].equity = MIN(ranking->plays[i].equity + shift, best->equity);
    memcpy(ranking->plays, searcher->deeper, count * sizeof *best);
}

/* Iterative deepening. `count` is the number of plays, at the front of the ranking, that are still
 * contenders. With `choice_only`, only the best play is wanted, and not the equities. */
static void search_plays(Searcher *searcher, const Position *position, const SearchLimits *limits,
                         NamedPlays named, bool choice_only)
{
    assert(is_rolled(position->dice));
    Node root = begin(searcher, position, limits);
    Ranking *ranking = &searcher->ranking;

    /* 1. Choose the forward pruning. At the root it saves too little for its risk, unless nothing
     * deeper follows. */
    bool prunes = choice_only && limits->plies == 0;
    if (limits->plies == 1 && limits->breadth == BREADTH_NORMAL)
        searcher->search.filter = searcher->search.minor_filter = IN_TREE_OF_ONE_PLY;
    Filter filter = prunes ? PRUNING[limits->breadth].at_root : (Filter)EVERY_PLAY;

    /* 2. Evaluate the plays at 0 plies, and sort them. */
    int count = ranking->count =
        judge_plays(searcher->trees[0], &root, position->dice, filter, ranking->plays);
    sort_plays(&position->board, ranking->plays, count);

    Play leaders[2] = {ranking->plays[0].play, ranking->plays[0].play}; /* by the ply's parity */
    float volatility = 0;
    for (int plies = 1; plies <= limits->plies; plies++) {
        /* 3. Keep the plays that another ply could still show to be best. */
        count = limits->breadth == BREADTH_NORMAL
                    ? plays_to_deepen(&position->board, ranking->plays, count, volatility, plies,
                                      limits->plies)
                    : plays_passing(ranking->plays, count, PRUNING[limits->breadth].to_ply[plies]);

        /* 4. The last ply takes most of the time, so preview it on a few rolls. */
        if (limits->breadth == BREADTH_NORMAL && plies > 1 && plies == limits->plies && count > 1)
            count = thin_by_preview(searcher, &root, count, volatility, plies);

        /* 5. Bring back the named plays, and the best of two plies ago, because odd and even plies
         * err in different ways. */
        count = include_play(&position->board, ranking, count, &leaders[plies % 2]);
        for (int i = 0; i < named.count; i++)
            count = include_play(&position->board, ranking, count, &named.plays[i]);

        /* 6. Search them. If time runs out, the last whole ply stands. */
        if ((choice_only && count == 1) || !deepen(searcher, &root, count, plies))
            break;

        /* 7. Sort again, and note how much this ply changed. */
        volatility = volatility_between(ranking->plays, searcher->deeper, count);
        adopt_deeper(searcher, &position->board, count);
        leaders[plies % 2] = ranking->plays[0].play;
    }
}

Ranking *rank_plays(Searcher *searcher, const Position *position, const SearchLimits *limits,
                    NamedPlays named)
{
    search_plays(searcher, position, limits, named, false);
    return &searcher->ranking;
}

Ranking *rank_shortlist(Searcher *searcher, const Position *position, const SearchLimits *limits,
                        Filter filter)
{
    Node root = begin(searcher, position, limits);
    Ranking *ranking = &searcher->ranking;
    ranking->count = judge_plays(searcher->trees[0], &root, position->dice, filter, ranking->plays);
    sort_plays(&position->board, ranking->plays, ranking->count);
    return ranking;
}

Play choose_play(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    search_plays(searcher, position, limits, NONE_NAMED, true);
    return searcher->ranking.plays[0].play;
}

/* Whether a take changes the gammons' prices, so that the checkers would be played otherwise. */
static bool take_changes_play(const Stakes *stakes, CubeState kept, CubeState taken)
{
    GammonPrices before = gammon_prices(stakes, OWNER_OWN, level_played_for(stakes, kept));
    GammonPrices after = gammon_prices(stakes, OWNER_OWN, level_played_for(stakes, taken));
    return fabsf(after.won - before.won) > SLIGHT_PRICE_CHANGE ||
           fabsf(after.lost - before.lost) > SLIGHT_PRICE_CHANGE;
}

/* Replaces the decision with one at `plies`, unless time runs out. One tree serves for both no
 * double and double, take, unless they need different plays. */
static bool decide_cube(Searcher *searcher, const Node *root, int plies, CubeDecision *decision)
{
    const Stakes *stakes = searcher_stakes(searcher);
    CubeState kept = lowest(root->states);
    CubeState taken = after_double(OWNER_OWN, kept);
    bool may_double = can_double(stakes, OWNER_OWN, kept);
    int trees = may_double && plies > 0 && take_changes_play(stakes, kept, taken) ? 2 : 1;
    for (int i = 0; i < trees; i++)
        searcher->nodes[i] =
            (Node){.board = root->board, .side = OWNER_OWN, .states = i == 0 ? root->states : 0};
    searcher->nodes[trees - 1].states |= may_double ? 1U << taken : 0;
    if (!value_nodes(searcher, trees, plies))
        return false;
    const CubefulValue *values = searcher->values;
    *decision = cube_decision(stakes, values[0].chances, values[0].equity[kept],
                              may_double ? values[trees - 1].equity[taken] : 0, plies);
    return true;
}

CubeDecision judge_cube(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    Node root = begin(searcher, position, limits);
    CubeDecision decision = {0};
    bool may_be_cut_short = limits->seconds > 0 || limits->cancelled;
    int plies = may_be_cut_short ? 0 : limits->plies;
    while (plies <= limits->plies && decide_cube(searcher, &root, plies, &decision))
        plies++;
    return decision;
}

/* After a take the stakes are doubled, and so is the margin. */
static bool is_clear(const CubeDecision *decision, bool answering)
{
    assert(decision->plies < MAX_PLIES);
    float margin = CLEAR_CUBE_ACTION[decision->plies];
    if (answering)
        return fabsf(decision->double_take - decision->double_pass) > 2 * margin &&
               (!decision->can_beaver || fabsf(decision->double_take) > 2 * margin);
    return !decision->can_double ||
           fabsf(equity_if_doubled(decision) - decision->no_double) > margin;
}

CubeDecision choose_cube(Searcher *searcher, const Position *position, const SearchLimits *limits,
                         bool answering)
{
    Node root = begin(searcher, position, limits);
    CubeDecision decision = {0};
    for (int plies = 0; decide_cube(searcher, &root, plies, &decision); plies++)
        if (plies == limits->plies ||
            (limits->breadth == BREADTH_NORMAL && is_clear(&decision, answering)))
            break;
    return decision;
}

void value_rolls(Searcher *searcher, const Position *position, const SearchLimits *limits,
                 RollValues *values)
{
    Node root = begin(searcher, position, limits);
    CubefulValue rolls[DISTINCT_ROLLS + 1];
    value_each_roll(searcher->trees[0], &root, limits->plies + 1, rolls);
    mean_of_rolls(rolls, root.states, &rolls[MEAN_ROLL]);
    for (int roll = 0; roll <= MEAN_ROLL; roll++) {
        values->chances[roll] = rolls[roll].chances;
        values->equities[roll] = rolls[roll].equity[lowest(root.states)];
    }
}
