#include "eval/deep/deep.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/deep/exact_bearoff.h"
#include "eval/rollout/rollout_result.h"

#include <assert.h>
#include <math.h>

enum { MOST_RIVALS = 7, FEWEST_TRIALS = 2 * THROWS };

/* One decision's short rollouts, and what the search made of it. */
typedef struct {
    const SearchParameters *parameters;
    double deadline;
    float gap_error, equity_error; /* the spreads of the search's errors */
    Rollout rollout;

    JudgedPlay plays[MAX_CANDIDATES];
    bool is_named[MAX_CANDIDATES];
    CubeDecision cube;
    unsigned concerns;
} Deepening;

/* The same limits, with a share of the time that is left. It is never 0, which means no limit. */
static SearchLimits share_of_time(const Deepening *deepening, const SearchLimits *limits,
                                  double share)
{
    SearchLimits part = *limits;
    part.seconds = MAX(share * (deepening->deadline - wall_seconds()), 1e-9);
    return part;
}

static void predict_errors(Deepening *deepening, const Searcher *searcher, Chances chances)
{
    const DeepErrors *errors = &deepening->parameters->deep_errors;
    Symptoms symptoms = searcher_symptoms(searcher, chances);
    deepening->gap_error = predicted_spread(&errors->gap, symptoms);
    deepening->equity_error = predicted_spread(&errors->equity, symptoms);
}

/* Inverse-variance weighting: search's variance / (search's variance + rollout's variance). */
static double weight_of_rollout(const Deepening *deepening, double search_error,
                                double standard_error)
{
    double truncation = deepening->parameters->deep_errors.truncation * search_error;
    double search = search_error * search_error;
    return search / (search + standard_error * standard_error + truncation * truncation);
}

/* The weighted mean of a search and a rollout. Its error is how far more trials could still move
 * it. */
static Estimate combined(const Deepening *deepening, double searched, double search_error,
                         Estimate rolled)
{
    double weight = weight_of_rollout(deepening, search_error, rolled.standard_error);
    return (Estimate){searched + weight * (rolled.mean - searched),
                      sqrt(weight) * rolled.standard_error};
}

static Chances mixed_chances(const Deepening *deepening, Chances searched, int candidate)
{
    double weight =
        weight_of_rollout(deepening, deepening->equity_error,
                          estimate_equity(&deepening->rollout, candidate).standard_error);
    Chances mix = {0};
    chances_add(&mix, (float)(1 - weight), searched);
    chances_add(&mix, (float)weight, estimate_chances(&deepening->rollout, candidate));
    return mix;
}

/* The rule of the search. To learn much more takes as many trials again, for the rival and for the
 * leader, and each turn of a trial searches a node. */
static bool is_worth_more_trials(const Deepening *deepening, Estimate gap, int rank)
{
    const Effort *effort = &deepening->parameters->deep;
    int nodes = 2 * MAX(rollout_trials(&deepening->rollout), FEWEST_TRIALS) * TRUNCATED_TURNS;
    return is_worth_a_look((float)gap.mean, effort->caution * (float)gap.standard_error, rank,
                           effort->price * (float)nodes);
}

static void begin_rollout(Deepening *deepening, const Position *position,
                          const SearchLimits *limits)
{
    int64_t seed = (int64_t)(board_hash(&position->board) >> 1);
    rollout_begin(&deepening->rollout, position,
                  (RolloutSettings){
                      .seed = seed, .truncate = TRUNCATED_TURNS, .no_tables = limits->no_tables});
    deepening->rollout.cancelled = limits->cancelled;
}

/* Returns false if there was no time for enough trials, so that the search's answer stands. */
static bool roll_out(Deepening *deepening, Searcher *searcher, bool (*goes_on)(void *, int))
{
    RolloutPlan plan = {.trials = MAX_TRIALS, .goes_on = goes_on, .context = deepening};
    return wall_seconds() < deepening->deadline &&
           rollout_run(&deepening->rollout, searcher, &plan, &(Error){0}) &&
           rollout_trials(&deepening->rollout) >= THROWS;
}

/* A round of trials goes through each first roll once. */
static bool ends_round(int trials)
{
    return trials >= FEWEST_TRIALS && trials % THROWS == 0;
}

static Estimate gap_between(const Deepening *deepening, int first, int second)
{
    return combined(deepening, deepening->plays[first].equity - deepening->plays[second].equity,
                    deepening->gap_error, estimate_gap(&deepening->rollout, first, second));
}

static int leading_play(const Deepening *deepening)
{
    int leader = -1;
    for (int i = 0; i < deepening->rollout.count; i++)
        if (!deepening->rollout.candidates[i].retired &&
            (leader < 0 || gap_between(deepening, i, leader).mean > 0))
            leader = i;
    assert(leader >= 0); /* the leader is never retired */
    return leader;
}

/* Retires the rivals that are worth no more trials, and returns whether any is left. */
static bool has_rivals(Deepening *deepening)
{
    int leader = leading_play(deepening);
    int rivals = 0;
    for (int i = 0; i < deepening->rollout.count; i++) {
        Candidate *candidate = &deepening->rollout.candidates[i];
        if (i == leader || candidate->retired)
            continue;
        bool contends = is_worth_more_trials(deepening, gap_between(deepening, leader, i), 1);
        candidate->retired = !contends && !deepening->is_named[i];
        rivals += contends;
    }
    return rivals > 0;
}

static bool are_plays_close(void *context, int trials)
{
    Deepening *deepening = context;
    return (!ends_round(trials) || has_rivals(deepening)) && wall_seconds() < deepening->deadline;
}

/* Sets each play's equity to the leader's less the gap between them. The plays share their dice, so
 * that gap is known better than the play's own mean. */
static void weigh_plays(const Deepening *deepening, Ranking *ranking)
{
    const Rollout *rollout = &deepening->rollout;
    int leader = leading_play(deepening);
    double leader_equity = combined(deepening, deepening->plays[leader].equity,
                                    deepening->equity_error, estimate_equity(rollout, leader))
                               .mean;
    for (int i = 0; i < rollout->count; i++) {
        JudgedPlay *play = &ranking->plays[i];
        play->equity =
            (float)(leader_equity - (i == leader ? 0 : gap_between(deepening, leader, i).mean));
        play->chances = mixed_chances(deepening, play->chances, i);
        play->method = BY_ROLLOUT;
        play->standard_error = (float)estimate_equity(rollout, i).standard_error;
    }
    for (int i = rollout->count; i < ranking->count; i++) /* so that their losses stay the same */
        ranking->plays[i].equity += (float)leader_equity - deepening->plays[leader].equity;
    sort_plays(&rollout->position.board, ranking->plays, rollout->count);
}

/* Lists the best play and the rivals that are worth rolling out, and returns how many they are. */
static int find_contenders(const Deepening *deepening, const Ranking *ranking, Play *contenders)
{
    int count = 0;
    contenders[count++] = ranking->plays[0].play;
    for (int i = 1; i < ranking->count && count <= MOST_RIVALS; i++) {
        Estimate gap = {gap_between_plays(&ranking->plays[0], &ranking->plays[i]),
                        deepening->gap_error};
        if (is_worth_more_trials(deepening, gap, count))
            contenders[count++] = ranking->plays[i].play;
    }
    return count;
}

Ranking *rank_plays_deeply(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           NamedPlays named)
{
    const Board *board = &position->board;
    Deepening deepening = {.parameters = searcher_parameters(searcher),
                           .deadline = wall_seconds() + limits->seconds};

    /* Step 1. Search. */
    SearchLimits part = share_of_time(&deepening, limits, 0.5);
    Ranking *ranking = rank_plays(searcher, position, &part, named);

    /* Step 2. Solve a bear-off, if that fits the time. */
    part = share_of_time(&deepening, limits, 1);
    if (solve_plays(position, searcher_stakes(searcher), &part, ranking))
        return ranking;

    /* Step 3. Find the rivals. Without any, the search stands. */
    Play contenders[MAX_CANDIDATES];
    predict_errors(&deepening, searcher, ranking->plays[0].chances);
    int count = find_contenders(&deepening, ranking, contenders);
    if (count == 1)
        return ranking;
    for (int i = 0; i < named.count && count < MAX_CANDIDATES; i++)
        contenders[count++] = named.plays[i];

    /* Step 4. Give them all the best play's depth. The transposition tables have most of it. */
    part = share_of_time(&deepening, limits, 0.5);
    if (ranking->plays[0].plies == limits->plies)
        ranking = rank_plays(searcher, position, &part, (NamedPlays){contenders, count});
    int gathered = 1;
    for (int i = 0; i < count && gathered < MAX_CANDIDATES; i++)
        if (!is_loss_estimated(ranking, place_in_ranking(board, ranking, &contenders[i])))
            gathered = include_play(board, ranking, gathered, &contenders[i]);
    if (gathered == 1)
        return ranking;

    /* Step 5. Roll them out, until no rival is worth more trials. */
    begin_rollout(&deepening, position, limits);
    for (int i = 0; i < gathered; i++) {
        deepening.plays[i] = ranking->plays[i];
        deepening.is_named[i] = is_named_play(board, named, &ranking->plays[i].play);
        rollout_add_play(&deepening.rollout, &ranking->plays[i].play);
    }
    if (roll_out(&deepening, searcher, are_plays_close))
        weigh_plays(&deepening, ranking);
    rollout_free(&deepening.rollout);
    return ranking;
}

/* How far trials could still move a cube decision's two equities, and the gap between them. */
typedef struct {
    double no_double, double_take, gap;
} CubeErrors;

static bool is_cube_in_doubt(const Deepening *deepening, const CubeDecision *cube,
                             CubeErrors errors)
{
    unsigned concerns = deepening->concerns;
    Estimate doubling = {gap_to_other_double(cube),
                         should_take(cube) ? errors.gap : errors.no_double};
    Estimate taking = {gap_to_other_answer(cube), errors.double_take};
    return (concerns & ABOUT_EQUITY && errors.no_double > deepening->parameters->deep.tolerance) ||
           (cube->can_double && concerns & ABOUT_DOUBLE &&
            is_worth_more_trials(deepening, doubling, 1)) ||
           (cube->can_double && concerns & ABOUT_TAKE &&
            is_worth_more_trials(deepening, taking, 1));
}

static CubeDecision weigh_cube(const Deepening *deepening, CubeErrors *errors)
{
    const Rollout *rollout = &deepening->rollout;
    CubeDecision cube = deepening->cube;
    float *equities[] = {&cube.no_double, &cube.double_take};
    double *equity_errors[] = {&errors->no_double, &errors->double_take};
    for (int i = 0; i < MIN(rollout->count, COUNT_OF(equities)); i++) {
        Estimate rolled = estimate_equity(rollout, i);
        Estimate equity =
            combined(deepening, *equities[i], (i + 1.0) * deepening->equity_error, rolled);
        *equities[i] = (float)equity.mean;
        *equity_errors[i] = equity.standard_error;
        cube.standard_errors[i] = (float)rolled.standard_error;
    }
    if (rollout->count > 1)
        errors->gap =
            estimate_gap(rollout, CANDIDATE_DOUBLE_TAKE, CANDIDATE_NO_DOUBLE).standard_error;
    cube.chances = mixed_chances(deepening, cube.chances, CANDIDATE_NO_DOUBLE);
    cube.method = BY_ROLLOUT;
    return cube;
}

static bool is_cube_close(void *context, int trials)
{
    const Deepening *deepening = context;
    if (ends_round(trials)) {
        CubeErrors errors = {0};
        CubeDecision cube = weigh_cube(deepening, &errors);
        if (!is_cube_in_doubt(deepening, &cube, errors))
            return false;
    }
    return wall_seconds() < deepening->deadline;
}

CubeDecision judge_cube_deeply(Searcher *searcher, const Position *position,
                               const SearchLimits *limits, unsigned concerns)
{
    Deepening deepening = {.parameters = searcher_parameters(searcher),
                           .deadline = wall_seconds() + limits->seconds,
                           .concerns = concerns};

    /* Step 1. Search. */
    SearchLimits part = share_of_time(&deepening, limits, 0.5);
    CubeDecision cube = deepening.cube = judge_cube(searcher, position, &part);

    /* Step 2. Solve a bear-off, if that fits the time. */
    part = share_of_time(&deepening, limits, 1);
    if (solve_cube(position, searcher_stakes(searcher), &part, &cube))
        return cube;

    /* Step 3. If nothing is in doubt, the search stands. A take doubles the stakes. */
    predict_errors(&deepening, searcher, cube.chances);
    double error = deepening.equity_error;
    CubeErrors errors = {.no_double = error, .double_take = 2 * error, .gap = error};
    if (!is_cube_in_doubt(&deepening, &cube, errors))
        return cube;

    /* Step 4. Roll it out, until the doubt is worth no more trials. */
    Position before_roll = *position;
    before_roll.dice = (Dice){0};
    begin_rollout(&deepening, &before_roll, limits);
    if (roll_out(&deepening, searcher, is_cube_close))
        cube = weigh_cube(&deepening, &errors);
    rollout_free(&deepening.rollout);
    return cube;
}
