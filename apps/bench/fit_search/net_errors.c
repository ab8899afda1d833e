/* How a net errs: each figure of NetErrors is measured as its comment defines it. */
#include "apps/bench/fit_search/fitting.h"

#include "base/common.h"
#include "eval/search/search_work.h"
#include "eval/search/searcher.h"

enum { MOST_RANKS = 8, MOST_RIVALS = 5, DEEPEST = 3 };
enum { ONE_DEEPEST_IN = 3 }; /* the third ply takes most of the time */

/* Only close decisions are measured, as only there do the errors matter. */
static const float CLOSE_PLAYS = 0.06F, CLOSE_CUBE = 0.25F;

/* What one ply did to the 21 rolls of a node. */
typedef struct {
    Case rolls; /* about their mean */
    float mean;
} PlyChange;

/* What one position showed. */
typedef struct {
    /* The pruning net's rivals to its favourite: how far behind it put each, and by how much the
     * main net found each better than all before it. */
    int ranks;
    float gaps[MOST_RANKS], gains[MOST_RANKS];

    /* What the first ply did to the best plays, the leader first. */
    int plays;
    float changes[1 + MOST_RIVALS];
    Symptoms symptoms; /* the leader's, after that ply */

    int plies;
    PlyChange later[DEEPEST + 1]; /* the leader's, from the second ply to `plies` */

    float no_double_change, doubling_change; /* from 0 plies to 2 */
} Observation;

typedef struct {
    const Position *positions;
    Buffer observations;
} Survey;

static void observe_pruner(Searcher *searcher, const Position *position, const Ranking *ranking,
                           Observation *seen)
{
    const Stakes *stakes = searcher_stakes(searcher);
    int level = level_played_for(stakes, cube_state(0, stakes->owner));
    const float *payoffs = stakes->payoffs[OWNER_OWN][level];
    Evaluator *evaluator = tree_evaluator(searcher->trees[0]);
    PlayList legal;
    int32_t scores[MAX_PLAYS];
    generate_plays(&position->board, position->dice, &legal);
    evaluator_focus(evaluator, &position->board);
    if (!evaluator->score(evaluator, &legal, gammon_prices(stakes, OWNER_OWN, level), scores))
        return;

    int32_t top_score = 0;
    float best = 0;
    for (int rank = 0; rank <= MOST_RANKS && rank < legal.count; rank++) {
        int next = 0;
        for (int i = 1; i < legal.count; i++)
            next = scores[i] > scores[next] ? i : next;
        int place = place_in_ranking(&position->board, ranking, &legal.plays[next]);
        float equity = expected_payoff(ranking->plays[place].chances, payoffs) / swing_of(payoffs);
        if (rank == 0) {
            top_score = scores[next];
            best = equity;
        } else {
            seen->gaps[seen->ranks] = (float)((int64_t)top_score - scores[next]) / SCORE_SCALE;
            seen->gains[seen->ranks++] = MAX(equity - best, 0);
        }
        best = MAX(best, equity);
        scores[next] = INT32_MIN;
    }
}

/* Takes the subtree through its next ply. */
static PlyChange observe_ply(Tree *tree, Subtree *subtree)
{
    Symptoms symptoms = subtree->symptoms;
    int plies = subtree->plies + 1;
    while (!has_finished_ply(subtree, plies))
        take_step(tree, subtree);
    float mean = subtree->changes.equity[lowest(subtree->node.states)] / THROWS;
    float variance = subtree->squared_changes / THROWS - mean * mean;
    return (PlyChange){.rolls = {symptoms, sqrtf(MAX(variance, 0))}, .mean = mean};
}

static void observe_plays(Searcher *searcher, const Position *position, int plies,
                          Observation *seen)
{
    const Ranking *ranking = rank_plays(searcher, position, &(SearchLimits){0}, NONE_NAMED);
    observe_pruner(searcher, position, ranking, seen);

    Effort effort = effort_of(searcher_parameters(searcher), plies, BREADTH_NORMAL);
    for (int i = 0; i < MIN(ranking->count, 1 + MOST_RIVALS); i++) {
        const JudgedPlay *play = &ranking->plays[i];
        if (play_loss(ranking, i) > CLOSE_PLAYS)
            break;
        Subtree subtree;
        Node node = node_after(&searcher->search, &searcher->root, &play->play);
        subtree_begin(&subtree, &node, (Sampling){.tolerance = effort.tolerance});
        take_step(searcher->trees[0], &subtree);
        seen->changes[seen->plays++] =
            judged_by_value(searcher, &play->play, subtree.value, 1).equity - play->equity;
        if (i > 0)
            continue;
        seen->symptoms = subtree.symptoms;
        for (int ply = 2; ply <= plies && !subtree.is_settled; ply++)
            seen->later[seen->plies = ply] = observe_ply(searcher->trees[0], &subtree);
    }
}

static void observe_cube(Searcher *searcher, const Position *position, Observation *seen)
{
    CubeDecision before = judge_cube(searcher, position, &(SearchLimits){.plies = 0});
    if (gap_to_other_double(&before) > CLOSE_CUBE)
        return;
    CubeDecision after = judge_cube(searcher, position, &(SearchLimits){.plies = 2});
    seen->no_double_change = after.no_double - before.no_double;
    seen->doubling_change =
        equity_if_doubled(&after) - equity_if_doubled(&before) - seen->no_double_change;
}

static void observe(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Position *position = &((const Survey *)context)->positions[number];
    Observation *seen = result;
    *seen = (Observation){0};
    if (is_rolled(position->dice))
        observe_plays(searcher, position, number % ONE_DEEPEST_IN ? 2 : DEEPEST, seen);
    else
        observe_cube(searcher, position, seen);
}

static bool keep(void *context, int64_t number, void *result)
{
    (void)number;
    Survey *survey = context;
    buffer_write(&survey->observations, result, sizeof(Observation));
    return !survey->observations.exhausted;
}

typedef struct {
    double above, below;
} Ratio;

static void add_to(Ratio *ratio, double above, double below)
{
    ratio->above += above;
    ratio->below += below;
}

/* If there was nothing to measure, the figure stays as it was. */
static void set_to(float *figure, Ratio ratio)
{
    if (ratio.above > 0 && ratio.below > 0)
        *figure = (float)(ratio.above / ratio.below);
}

/* The spread at which the expected gains add up to the real ones, by bisection. */
static float fit_pruner(const Observation *seen, int count, float before)
{
    enum { HALVINGS = 20 };
    float low = 0;
    float high = 1;
    for (int halving = 0; halving < HALVINGS; halving++) {
        float spread = (low + high) / 2;
        double expected = 0;
        double gained = 0;
        for (int i = 0; i < count; i++) {
            for (int rank = 0; rank < seen[i].ranks; rank++) {
                expected += expected_gain(seen[i].gaps[rank], spread, rank + 1);
                gained += seen[i].gains[rank];
            }
        }
        if (gained == 0)
            return before;
        *(expected < gained ? &low : &high) = spread;
    }
    return high;
}

static void fit_ratios(const Observation *seen, int count, NetErrors *errors)
{
    Ratio shared = {0};    /* a regression of the rivals' changes on the leader's */
    Ratio surprise = {0};  /* in squares */
    Ratio unchanged = {0}; /* the variance of a roll's own change, over that of the common one */
    Ratio doubling = {0};
    for (const Observation *one = seen; one < seen + count; one++) {
        const Symptoms *symptoms = &one->symptoms;
        for (int i = 1; i < one->plays; i++)
            add_to(&shared, one->changes[i] * one->changes[0], pow(one->changes[0], 2));
        add_to(&surprise, pow(symptoms->surprise, 2), pow(symptoms->contact + symptoms->race, 2));
        add_to(&unchanged, pow(one->later[2].rolls.spread, 2), pow(one->later[2].mean, 2));
        add_to(&doubling, fabsf(one->doubling_change), fabsf(one->no_double_change));
    }
    set_to(&errors->shared_change, shared);
    set_to(&errors->feared_surprise, (Ratio){2 * sqrt(surprise.above), sqrt(surprise.below)});
    set_to(&errors->unchanged_rolls, unchanged);
    set_to(&errors->doubling, doubling);
}

static bool fit_models(const Observation *seen, int count, NetErrors *errors, Error *error)
{
    ErrorModel *models[] = {NULL, &errors->first_ply, &errors->second_ply, &errors->later_ply};
    for (int ply = 1; ply <= DEEPEST; ply++) {
        FREED_BY(buffer_free) Buffer cases = {0};
        for (const Observation *one = seen; one < seen + count; one++) {
            for (int i = 1; ply == 1 && i < one->plays; i++) {
                float change = one->changes[i] - errors->shared_change * one->changes[0];
                Case gap = {one->symptoms, fabsf(change) / MEAN_CHANGE};
                buffer_write(&cases, &gap, sizeof gap);
            }
            if (ply > 1 && ply <= one->plies)
                buffer_write(&cases, &one->later[ply].rolls, sizeof(Case));
        }
        if (cases.exhausted)
            return out_of_memory(error);
        *models[ply] = fit_error_model(&cases, *models[ply]);
    }
    return true;
}

bool fit_net_errors(Searcher *searcher, const Position *positions, int count, NetErrors *errors,
                    Error *error)
{
    Survey survey = {.positions = positions};
    SearchWork work = {.end = count,
                       .result_size = sizeof(Observation),
                       .context = &survey,
                       .produce = observe,
                       .consume = keep};
    bool ok = share_out_searches(searcher, &work, error) &&
              (!survey.observations.exhausted || out_of_memory(error));
    const Observation *seen = (const Observation *)survey.observations.data;
    if (ok) {
        errors->pruner = fit_pruner(seen, count, errors->pruner);
        fit_ratios(seen, count, errors);
        ok = fit_models(seen, count, errors, error);
    }
    buffer_free(&survey.observations);
    return ok;
}
